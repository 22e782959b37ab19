import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { stringifyJson } from '../../src/json/stringify.ts';
import { asObject } from '../../src/json/values.ts';
import type { SpanEvent } from '../../src/model/events.ts';
import { jsonTree } from '../internal/content/json-tree.ts';
import { section, valueSection } from './section.ts';

const isEmpty = (members: object): boolean => Object.keys(members).length === 0;

function values(title: string, members: object, other?: object, alone?: string): unknown {
  if (isEmpty(members)) return section(title, html`<p class="absent">None</p>`);
  return section(title, jsonTree(members, title, { other, alone }), () => members);
}

function environment(self: unknown, variables: unknown): object {
  return { ...(self !== undefined && { this: self }), ...asObject(variables) };
}

/** The id goes into a command, so it must be one that a shell takes as it is. */
function replayCommand(id: string): unknown {
  const command = `traceglass replay .libtrace --call ${id} --outDir test/replays --test`;
  return /^\w[\w.:-]*$/.test(id) ? valueSection('To make it a test', command) : nothing;
}

function render({ id, input, output = { $type: 'undefined' }, attributes = {}, unfinished }: SpanEvent): unknown {
  const { arguments: args, env, this: self } = asObject(input) ?? {};
  const { envAtExit, thisAtExit, thrown, yields } = attributes;
  const result = {
    ...(yields !== undefined && { yielded: yields }),
    ...(thrown === undefined ? { returned: output } : { thrown }),
  };
  const before = environment(self, env);
  // libtrace itself records `this` only on entry.
  const after = environment(thisAtExit ?? self, envAtExit);
  const state =
    unfinished || stringifyJson(before) === stringifyJson(after)
      ? isEmpty(before)
        ? nothing
        : values(unfinished ? 'Environment before' : 'Environment, unchanged', before)
      : html`${values('Environment before', before, after, 'removed')}${values('Environment after', after, before, 'added')}`;
  return html`<div class="pair">
      ${values('Arguments', args ?? {})}${unfinished ? nothing : values('Result', result)}
    </div>
    <div class="pair">${state}</div>
    ${unfinished ? nothing : replayCommand(id)}`;
}

/** What went into a traced function and what came out. Undefined for any other span. */
export function renderCall(span: SpanEvent): unknown {
  if (span.type !== 'function' || span.attributes?.fnId === undefined) return undefined;
  return guard([span.input, span.attributes, span.unfinished], () => render(span));
}
