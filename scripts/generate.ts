// `npm run generate` rewrites the files that follow from others. The tests fail while one is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { derivedLists } from './derived-lists.ts';
import { analyze } from './manifest/analyze.ts';
import { REFERENCE, withReference } from './manifest/reference.ts';

for (const [path, text] of await derivedLists()) writeFileSync(path, text);
writeFileSync(REFERENCE, await withReference(readFileSync(REFERENCE, 'utf8'), analyze()));
