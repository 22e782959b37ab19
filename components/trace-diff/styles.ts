import { css } from 'lit';
import { selectStyles } from '../internal/select.styles.ts';

export const diffStyles = css`
  ${selectStyles}
  .head {
    flex: none;
  }
  .pickers,
  .steps {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    column-gap: 0.8em;
  }
  .pickers {
    row-gap: 0.35em;
    padding: 0.7em 1em 0;
  }
  .picker,
  .files,
  .step,
  .fold {
    display: flex;
    align-items: center;
    gap: 0.45em;
  }
  select {
    flex: 1;
  }
  select + select {
    flex: none;
    max-width: 45%;
    field-sizing: content;
  }
  .figures {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1.3em;
    margin: 0;
    padding: 0.6em 1.09em;
    border-bottom: var(--_hairline);
    font-size: 0.92em;
    font-variant-numeric: tabular-nums;
  }
  .toolbar {
    padding-left: 1.09em;
    line-height: 1.2;
    text-wrap: balance;
  }
  .offer {
    justify-content: center;
    margin: -1em 0 2em;
  }
  .list {
    --_row-height: round(max(2.3em, var(--_target) - 4px), 1px);
  }
  .row {
    height: auto;
    padding: 0 1em;
  }
  .row:not(:last-child) {
    border-bottom: var(--_hairline);
  }
  .step,
  .fold {
    min-height: var(--_row-height);
  }
  .fold.row {
    --_row-background: var(--_surface);
    justify-content: center;
  }
  [data-side].step::before {
    content: var(--_sign, '');
    flex: none;
    width: 0.7em;
    margin-right: calc(var(--depth) * 0.8em);
    color: var(--_tone);
    font-weight: 600;
  }
  .step > .toned {
    display: flex;
  }
  .step b {
    margin-right: 0.2em;
    font-weight: 500;
  }
  .changed {
    --_tone: var(--_warning);
    --_sign: '~';
  }
  .row:is(.added, .removed) [data-side] {
    margin: 0 -0.4em;
    padding: 0 0.4em;
    background: color-mix(in srgb, var(--_tone) 9%, transparent);
  }
  @container (width >= 600px) {
    .pickers,
    .steps,
    .row .change {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
    .words.added {
      grid-column: 2;
    }
  }
  @container (width < 600px) {
    .none,
    :is(.same, .changed) .step:first-child {
      display: none;
    }
  }
`;
