import { css, html, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { cache } from 'lit/directives/cache.js';
import type { Run } from '../../src/model/trace.ts';
import { formatCount } from '../../src/view/quantities.ts';
import { viewThatSuits } from '../../src/view/suitable-view.ts';
import { embeddedStyles } from '../internal/embedded.styles.ts';
import { gravestOf, SEVERITY_TONES } from '../internal/finding-marks.ts';
import { FindingsController } from '../internal/findings-controller.ts';
import { badge } from '../internal/marks.ts';
import { Memo } from '../internal/memo.ts';
import { SharedTab } from '../internal/shared-tab.ts';
import { renderTabs, showCurrentTab, tabStyles } from '../internal/tabs.ts';
import { ViewElement } from '../internal/view-element.ts';
import { VIEWS } from './views.ts';

/**
 * The views of one run, as tabs. It is the middle pane of `<trace-viewer>`.
 *
 * @tag run-inspector
 * @csspart tabs - The list of tabs.
 * @csspart row - A row of the view on show.
 */
export class RunInspector extends ViewElement {
  static override styles: CSSResultGroup = [
    ViewElement.styles,
    tabStyles,
    embeddedStyles,
    css`
      #panel {
        flex: 1 1 auto;
      }
    `,
  ];

  /**
   * The tab on show: `sequence`, `transcript`, `waterfall`, `attempts`, `terminal`, `files`, `findings` or `compare`. By
   * default, the one that suits the run.
   */
  @property() view: string | undefined;

  readonly #findings = new FindingsController(this);
  readonly #tabsInView = new Memo<void>();
  #sharedTab: SharedTab | undefined;

  protected override update(changed: PropertyValues): void {
    // Two that a page has opened on different tabs stay apart.
    if (!this.hasUpdated && this.view === undefined) this.#sharedTab = new SharedTab(this);
    this.#sharedTab?.follow(this.controller.store);
    super.update(changed);
  }

  protected override updated(): void {
    // The findings come late, with a count and a tab that may push the current one out of sight.
    const run = this.selectedRun;
    this.#tabsInView.get([this.view, run, !(run && this.#findings.of(run))], () => showCurrentTab(this.renderRoot));
  }

  protected override renderRun(run: Run): TemplateResult {
    const wanted = this.view ?? viewThatSuits(run);
    const view = VIEWS.find(({ id }) => id === wanted) ?? VIEWS[0];
    const tabs = VIEWS.filter((each) => each === view || (each.suits?.(run, this.#findings.of(run)) ?? true)).map(
      ({ id, label }) => ({
        id,
        label: id === 'findings' ? [label, this.#renderFindingCount(run)] : label,
      }),
    );
    return html`${renderTabs('View', tabs, view.id, (id) => this.#open(id))}
      <div id="panel" class="pane" role="tabpanel" aria-labelledby="tab-${view.id}">
        ${cache(view.render(this.controller.isOwner ? undefined : this.run))}
      </div>`;
  }

  #renderFindingCount(run: Run): TemplateResult | undefined {
    const list = this.lensOn(run).soFar(this.#findings.of(run))?.list ?? [];
    const gravest = gravestOf(list);
    return gravest && badge(SEVERITY_TONES[gravest.severity], formatCount(list.length));
  }

  #open(view: string): void {
    this.view = view;
    this.#sharedTab?.share(this.controller.store);
    this.dispatchEvent(new Event('view-change', { bubbles: true }));
  }
}
