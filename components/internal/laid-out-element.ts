import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { Hourglass } from 'lucide';
import type { Run } from '../../src/model/trace.ts';
import { rowListStyles } from './list/row-list.styles.ts';
import { RunLayout, type LayoutPlan } from './run-layout.ts';
import { stateMessage } from './states.ts';
import { ViewElement } from './view-element.ts';

/** A view that lays a run out as rows. Its `updateComplete` waits for all of them, and not only for the first screen. */
export abstract class LaidOutElement<Built extends { grow(): boolean }> extends ViewElement {
  static override styles: CSSResultGroup = [ViewElement.styles, rowListStyles];

  protected readonly layout: RunLayout<Built> = new RunLayout(this);

  protected layOut(run: Run, plan: LayoutPlan<Built>): Built {
    return this.layout.of(run, this.controller.store.loader, plan);
  }

  /** What stands in the place of the rows, where a sketch has none to show. */
  protected renderUnsketched(): TemplateResult | undefined {
    return this.layout.isSketch
      ? stateMessage(Hourglass, 'Laying out the run', 'Its rows are on their way.')
      : undefined;
  }

  protected override render(): TemplateResult {
    const content = super.render();
    const isBusy = this.layout.isSketch && this.selectedRun !== undefined;
    return html`${content}${isBusy ? html`<div class="progress" role="progressbar" aria-label="Laying out"></div>` : nothing}`;
  }

  protected override get unfinished(): Promise<void> | undefined {
    return super.unfinished ?? this.layout.building;
  }
}
