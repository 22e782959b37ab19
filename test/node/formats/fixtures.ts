import { readdirSync } from 'node:fs';

export const GOLDEN = '.golden.txt';

export function fixtureUrl(formatId: string, name = ''): URL {
  return new URL(`../../fixtures/${formatId}/${name}`, import.meta.url);
}

export const fixtureNames = (formatId: string) =>
  readdirSync(fixtureUrl(formatId)).filter((name) => !name.endsWith(GOLDEN));
