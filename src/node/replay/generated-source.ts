import type { RecordedCall } from './recorded-call.ts';

export const TEST_FILE = 'replays.test.mjs';

/** JSON is a literal, and so data, but for one key that a literal takes as the prototype. */
function literal(value: unknown): string {
  return JSON.stringify(value, undefined, 2).replace(/^( *)"__proto__":/gm, '$1["__proto__"]:');
}

/** Nothing recorded goes anywhere but into the one literal. */
export function replaySource(call: RecordedCall, library: string): string {
  return `// Written by \`traceglass replay\`. Run this file to make the call again and check how it ends.
import { replay, runIfMain, type RecordedCall } from ${literal(library)};

const call: RecordedCall = ${literal(call)};

export function replay_wrapper(): Promise<void> {
  return replay(import.meta.url, call);
}

runIfMain(import.meta.url, replay_wrapper);
`;
}

/** Whether a generated file, formatted since or not, expects something other than what was recorded. */
export function isCorrected(source: string): boolean {
  return /^\s*["']?isCorrected["']?: true,?\s*};/m.test(source);
}

export function testSource(root: string, library: string): string {
  return `// Written by \`traceglass replay --test\`. Run it with \`node --test\` to check every replay in this folder.
import { testReplays } from ${literal(library)};

await testReplays(import.meta.url, ${literal(root)});
`;
}
