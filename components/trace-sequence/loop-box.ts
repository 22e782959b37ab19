import { css, html, nothing } from 'lit';
import { ChevronRight, Repeat } from 'lucide';
import type { LoopBox } from '../../src/view/loop-boxes.ts';
import { formatInteger } from '../../src/view/quantities.ts';
import { icon } from '../internal/icons.ts';
import type { Row } from '../internal/list/row-list.ts';

export { LoopBoxes } from '../../src/view/loop-boxes.ts';

export const loopStyles = css`
  .loop {
    --_edge: 1px solid color-mix(in srgb, var(--_warning) 55%, var(--_background));
    position: absolute;
    inset: 0 6px 0 calc(var(--gutter) + 5px);
    border-inline: var(--_edge);
  }
  .loop.first {
    top: 1px;
    border-top: var(--_edge);
    border-radius: 6px 6px 0 0;
  }
  .loop.last {
    border-bottom: var(--_edge);
    border-end-start-radius: 6px;
    border-end-end-radius: 6px;
  }
  .loop.last.folded {
    border-bottom-style: dashed;
  }
  .row.looped {
    --_row-background: color-mix(in srgb, var(--_warning) 3%, var(--_background));
    padding-right: 1.1em;
  }
  .loop-tab {
    z-index: 1;
    display: flex;
    flex: none;
    align-items: center;
    align-self: start;
    gap: 0.3em;
    margin: calc(2px - 0.4em) calc(7px - 1.28em) 0 auto;
    padding: 0.15em 0.5em;
    border-radius: 0 5px 0 6px;
    background: color-mix(in srgb, var(--_warning) 14%, var(--_background));
    color: var(--_warning);
    font-size: 0.86em;
    font-weight: 600;
  }
  .loop-tab.open .icon:last-child {
    rotate: 90deg;
  }
`;

/** A row with its part of a loop's box. The first carries the tab that folds it. */
export function inLoopBox(row: Row, place: number, box: LoopBox, isOpen: boolean, toggle: () => void): Row {
  const isFirst = place === box.first;
  const isLast = place === (isOpen ? box.last : box.hinge);
  const onClick = (click: Event): void => {
    click.preventDefault();
    toggle();
  };
  const times = `×${formatInteger(box.times)}`;
  const tab =
    box.hinge === box.last
      ? html`<span class="loop-tab">${icon(Repeat)}<span class="spoken">Loop: </span>${times}</span>`
      : html`<span
          class="loop-tab ${isOpen ? 'open' : ''}"
          title=${isOpen ? 'Fold the loop' : 'Show every round'}
          @click=${onClick}
          >${icon(Repeat)}<span class="spoken">Loop, ${isOpen ? 'open' : 'folded'}: </span
          >${times}${icon(ChevronRight)}</span
        >`;
  const frame = html`<i class="loop ${isFirst ? 'first' : ''} ${isLast ? 'last' : ''} ${isOpen ? '' : 'folded'}"></i>`;
  return { ...row, classes: `${row.classes ?? ''} looped`, content: [frame, row.content, isFirst ? tab : nothing] };
}
