import { css, html, type TemplateResult } from 'lit';

export interface Tab {
  id: string;
  label: unknown;
}

export const tabStyles = css`
  .tabs {
    --_tab-padding: 0.75em;
    display: flex;
    flex: none;
    padding: 0 0.35em;
    overflow: auto hidden;
    box-shadow: inset 0 -1px var(--_border);
    /* A shadow at each end beyond which there are more tabs. The covers scroll with the tabs. */
    background:
      linear-gradient(90deg, var(--_background) 50%, transparent) 0 0 / 2.5em 100% no-repeat local,
      linear-gradient(270deg, var(--_background) 50%, transparent) 100% 0 / 2.5em 100% no-repeat local,
      linear-gradient(90deg, var(--_border), transparent) 0 0 / 1.2em 100% no-repeat,
      linear-gradient(270deg, var(--_border), transparent) 100% 0 / 1.2em 100% no-repeat;
    scrollbar-width: none;
  }
  /* Where the browser can, an arrow too. Tabs that fit have no scroll timeline, so these stay hidden. */
  .tabs::before,
  .tabs::after {
    content: '›' / '';
    position: sticky;
    inset-inline: -0.35em;
    z-index: 1;
    flex: 0 0 1.4em;
    align-content: center;
    margin: 0 0 1px -1.4em;
    background: linear-gradient(90deg, transparent, var(--_background) 45%);
    font-size: 1.4em;
    text-indent: 0.75em;
    visibility: hidden;
    pointer-events: none;
    /* The minifier would fold the timeline into a shorthand, where browsers refuse it. */
    animation-name: more;
    animation-timing-function: linear;
    animation-timeline: scroll(x);
  }
  .tabs::before {
    margin-inline: 0 -1.4em;
    scale: -1 1;
    animation-direction: reverse;
  }
  @keyframes more {
    0%,
    90% {
      visibility: visible;
    }
    91% {
      visibility: hidden;
    }
  }
  .tabs button {
    position: relative;
    height: 2.8em;
    padding: 0 var(--_tab-padding);
    border-radius: 0;
    font-weight: 500;
  }
  .tabs.tabs button:hover:enabled {
    background: none;
  }
  .tabs [aria-selected='true'] {
    color: var(--_text);
  }
  .tabs [aria-selected='true']::after {
    content: '';
    position: absolute;
    inset: auto var(--_tab-padding) 0;
    border-top: 2px solid var(--_accent);
  }
  @container (width < 600px) {
    .tabs:has(> :nth-child(4)) {
      --_tab-padding: 0.5em;
      font-size: 0.92em;
    }
  }
`;

/** Scrolls a row of tabs that is too long for its place, and nothing around it. */
export function showCurrentTab(root: ParentNode): void {
  const tab = root.querySelector<HTMLElement>('[role=tab][aria-selected=true]');
  const tabs = tab?.parentElement;
  if (tab && tabs) tabs.scrollLeft = tab.offsetLeft - (tabs.clientWidth - tab.offsetWidth) / 2;
}

/** A tab list for the element's `#panel`. */
export function renderTabs(
  label: string,
  tabs: readonly Tab[],
  current: string,
  onChange: (id: string) => void,
): TemplateResult {
  const onKeyDown = (event: KeyboardEvent): void => {
    const index = tabs.findIndex(({ id }) => id === current);
    const targets: Partial<Record<string, number>> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const target = targets[event.key];
    const tab = target === undefined || event.altKey ? undefined : tabs.at(target % tabs.length);
    if (tab === undefined) return;
    event.preventDefault();
    onChange(tab.id);
    (event.currentTarget as Element).querySelector<HTMLElement>(`#tab-${tab.id}`)?.focus();
  };
  return html`<div part="tabs" class="tabs" role="tablist" aria-label=${label} @keydown=${onKeyDown}>
    ${tabs.map(
      (tab) =>
        html`<button
          role="tab"
          id="tab-${tab.id}"
          aria-controls="panel"
          aria-selected=${tab.id === current}
          tabindex=${tab.id === current ? 0 : -1}
          @click=${(): void => onChange(tab.id)}
        >
          ${tab.label}
        </button>`,
    )}
  </div>`;
}
