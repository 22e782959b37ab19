import type { Tariff } from '../analysis/tariff.ts';

/** A classic script, gzipped and in base64, with the content security policy's hash of its text. */
export interface PackedScript {
  hash: string;
  packed: string;
}

/** By the name of the file that the classic script would otherwise load. */
export type PackedScripts = Record<string, PackedScript>;

/** All that a page needs to show a trace. The build makes it, and each page keeps it so that it can make others. */
export interface ViewerKit {
  style: { hash: string; text: string };
  boot: { hash: string; text: string };
  scripts: PackedScripts;
}

/** For each model, its prices from each time at which they changed, in rising order. */
export type Tariffs = [model: string, changes: [time: number, tariff: Tariff][]][];

/** What a page holds besides its kit. */
export interface PageContents {
  /** The JSON export, gzipped and in base64. */
  trace?: string;
  /** These stand in for the price table. */
  tariffs?: Tariffs;
  /** The viewer's `store`, which is no attribute since its URL holds a token. */
  store?: object;
  /** The scripts that reports do without. */
  extras?: PackedScripts;
}
