import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toSvg } from '../../../src/index.ts';
import { MAX_SVG_EVENTS } from '../../../src/render/svg.ts';
import { called, conversationOf, said } from './conversations.ts';
import { textsIn } from './drawn.ts';

test('several diagrams are stacked in one picture without overlapping', async () => {
  const labels = Array.from({ length: 1000 }, (_, index) => `${index} ${'word '.repeat(10)}end`);
  const svg = await toSvg(conversationOf(...labels.map((label) => said(label))));
  assert.deepEqual(textsIn(svg, 'messageText'), labels);
  const parts = [...svg.matchAll(/<svg y="([\d.]+)" width="[\d.]+" height="([\d.]+)"/g)];
  assert.equal(parts.length, 2);
  const bottom = parts.reduce((top, [, y, height]) => (assert.equal(Number(y), top), top + Number(height)), 0);
  assert.match(svg, new RegExp(`^<svg xmlns="http://www.w3.org/2000/svg" width="[\\d.]+" height="${bottom}"`));
});

test('the picture holds only characters that XML allows, no markup from the trace and no CSS variables', async () => {
  const svg = await toSvg(conversationOf(called('<script>&\ud800\uffff\x00')), { stats: true });
  assert.match(svg, /tools=\[&#60;script&#62;&#38;\ufffd\ufffd\]/);
  assert.doesNotMatch(svg, /<script|[\p{Surrogate}\uffff\0]|var\(/u);
});

test('a trace past the limit is refused', async () => {
  const events = Array.from({ length: MAX_SVG_EVENTS + 1 }, () => said('a'));
  await assert.rejects(toSvg({ provider: 'openai', events }), /20,001 events, and an SVG holds at most 20,000/);
});
