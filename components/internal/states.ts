import { html, nothing, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { ChevronDown, CircleAlert, Hourglass, Inbox, Info, Radio, TriangleAlert } from 'lucide';
import { messageOf } from '../../src/model/error.ts';
import type { Diagnostic } from '../../src/model/trace.ts';
import { plural } from '../../src/view/quantities.ts';
import { cssVars } from './css-vars.ts';
import { icon, type IconNode } from './icons.ts';
import type { Connection } from '../../src/sources/source.ts';
import type { TraceLoader } from './loader.ts';
import { amountOf } from './progress.ts';

const LISTED_DIAGNOSTICS = 50;

/** Labels, errors and diagnostics quote URLs and trace text. */
export type Mask = (text: string) => string;

const asItIs: Mask = (text) => text;

const CONNECTION_TONES = { connecting: 'neutral', live: 'running', reconnecting: 'warning', ended: 'neutral' };

function describeConnection({ state, seconds }: Connection): string {
  return seconds ? `${state} in ${seconds} s` : state;
}

/** For a header. A live region would read out every second of the countdown. */
export function connectionBadge({ connection }: TraceLoader): unknown {
  if (connection === undefined) return nothing;
  return html`<span class="badge ${CONNECTION_TONES[connection.state]}"
    >${icon(Radio)}${describeConnection(connection)}</span
  >`;
}

export function stateMessage(shapes: IconNode, title: string, text: string, isError = false): TemplateResult {
  return html`<div part="state" class="state ${isError ? 'error' : 'neutral'}" role=${isError ? 'alert' : 'status'}>
    ${icon(shapes)}<strong>${title}</strong>
    <p>${text}</p>
  </div>`;
}

/** What stands in for content that needs a file which could not be fetched. */
export function renderMissingPart(failure: unknown): TemplateResult {
  return stateMessage(CircleAlert, 'Could not load a part of Traceglass', messageOf(failure), true);
}

/** What stands in for a trace that is not there, or not yet. */
export function renderAbsence(loader: TraceLoader, mask = asItIs): TemplateResult {
  const { error, activity, connection, progress } = loader;
  const { bytes } = progress;
  const label = mask(loader.label);
  if (connection?.state === 'connecting') return stateMessage(Radio, `Connecting to ${label}`, 'Waiting for an answer');
  if (connection?.state === 'reconnecting')
    return html`${stateMessage(Radio, `Not connected to ${label}`, mask(error?.message ?? ''), error !== undefined)}${renderConnection(loader, label)}`;
  if (error !== undefined)
    return loader.isStopped
      ? stateMessage(Info, 'Stopped', mask(error.message))
      : stateMessage(CircleAlert, `Could not read ${label || 'the trace'}`, mask(error.message), true);
  if (activity === 'live')
    return stateMessage(
      Radio,
      'Waiting for events',
      `Connected to ${label}${bytes > 0 ? '. Nothing that it has sent so far is part of a trace.' : ''}`,
    );
  if (activity === 'idle')
    return stateMessage(Inbox, 'No trace yet', 'An agent log will show here once one is loaded.');
  return stateMessage(
    Hourglass,
    `Loading ${label || 'the trace'}`,
    bytes > 0
      ? amountOf(progress)
      : activity === 'deferred'
        ? 'It loads as it comes into view.'
        : 'Waiting for an answer',
  );
}

export function renderProgress({ activity, connection, progress: { bytes, size } }: TraceLoader): unknown {
  if (activity !== 'loading' || connection?.state === 'reconnecting') return nothing;
  const percent = size ? Math.min(100, Math.round((100 * bytes) / size)) : undefined;
  return html`<div
    class="progress"
    role="progressbar"
    aria-label="Loading"
    aria-valuenow=${ifDefined(percent)}
    ${cssVars({ done: percent === undefined ? undefined : `${percent}%` })}
  ></div>`;
}

/** A slow load, or what is left of one. Both have the same button, so that it keeps the focus. */
export function renderLoad(loader: TraceLoader, reload: () => void): unknown {
  const { activity, isSlow, isPartial, canStop, progress, trace } = loader;
  if (!isPartial && !(isSlow && activity === 'loading' && (canStop || trace))) return nothing;
  const amount = progress.bytes > 0 ? `: ${amountOf(progress)}` : '';
  const text = trace ? `${isPartial ? 'Partial log' : 'Still loading'}${amount}` : '';
  const act = isPartial ? reload : (): void => loader.stop();
  return html`<p part="notice" class="notice load ${isPartial ? 'warning' : 'neutral'}">
    ${text && icon(isPartial ? TriangleAlert : Hourglass)}
    <span class="clip" role=${ifDefined(isPartial ? 'status' : undefined)}>${text}</span>
    ${isPartial || canStop ? html`<button class="outlined" @click=${act}>${isPartial ? 'Load again' : 'Stop'}</button>` : nothing}
  </p>`;
}

function renderConnection(loader: TraceLoader, label: string, fault?: string): unknown {
  if (loader.connection === undefined) return nothing;
  return html`<p part="notice" class="notice neutral connection ${loader.connection.state}">
    ${connectionBadge(loader)}${fault ? html`<span role="alert" title=${label}>${fault}</span>` : html`<span class="clip">${label}</span>`}
  </p>`;
}

function renderDropped(dropped: number): unknown {
  if (dropped === 0) return nothing;
  return html`<p part="notice" class="notice neutral">
    ${icon(Info)}${plural(dropped, 'earlier run')} dropped to save memory
  </p>`;
}

function renderDiagnostics(diagnostics: Diagnostic[], mask: Mask): unknown {
  if (diagnostics.length === 0) return nothing;
  const unlisted = diagnostics.length - LISTED_DIAGNOSTICS;
  return html`<details part="notice" class="notice warning">
    <summary>${icon(TriangleAlert)}${plural(diagnostics.length, 'problem')} in the input${icon(ChevronDown)}</summary>
    <ul tabindex="0" aria-label="Problems in the input">
      ${diagnostics.slice(0, LISTED_DIAGNOSTICS).map(({ message }) => html`<li>${mask(message)}</li>`)}
      ${unlisted > 0 ? html`<li>And ${unlisted} more.</li>` : nothing}
    </ul>
  </details>`;
}

/** What went wrong with an input of which something is on show. */
export function renderNotices(loader: TraceLoader, mask = asItIs): TemplateResult {
  const { trace, error, dropped } = loader;
  const label = mask(loader.label);
  // An outage is told beside the countdown.
  const isOutage = loader.connection?.state === 'reconnecting';
  const failure =
    error &&
    html`<p part="notice" class="notice error" role="alert">
      ${icon(CircleAlert)}${label && `${label}: `}${mask(error.message)}
    </p>`;
  return html`${isOutage ? nothing : failure}${renderDiagnostics(trace?.diagnostics ?? [], mask)}${renderDropped(dropped)}${renderConnection(loader, label, isOutage ? error && mask(error.message) : undefined)}`;
}
