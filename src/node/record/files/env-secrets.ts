import { basename } from 'node:path';
import { parseEnv } from 'node:util';
import { secretValuesIn } from '../../../redact/environment.ts';
import { isSecretPath } from '../../../redact/secret-paths.ts';
import { isFile, readSmall, statOf, type Version } from './versions.ts';

/** Such as `3000`, `true` and `development`, which ordinary commands and output hold too. */
const COMMONPLACE = /^(?:[^]{0,7}|[a-z]{1,11}|(?:\w+:\/\/)?(?:localhost|127\.0\.0\.1)(?::\d+)?\/?)$/;
const TEMPLATES = ['.example', '.sample', '.template', '.dist'];

const linesOf = ({ bytes }: Version): string[] => (bytes?.toString() ?? '').split('\n').map((line) => line.trim());

/** What a file was copied from is there for all to read. */
function templateLinesOf(path: string): string[] {
  return TEMPLATES.flatMap((ending) => {
    const info = statOf(path + ending);
    return isFile(info) ? linesOf(readSmall(path + ending, info)) : [];
  });
}

/** The secrets of a `.env` file, which may be printed without their names, and its other settings as they stand in it. */
export function secretsOfEnvFile(path: string, version: Version | undefined): string[] {
  if (version?.bytes === undefined || !basename(path).includes('.env') || !isSecretPath(path)) return [];
  const secrets = new Set(secretValuesIn(parseEnv(version.bytes.toString())));
  const published = new Set(templateLinesOf(path));
  const settings = linesOf(version).filter((line) => {
    const [value = ''] = Object.values(parseEnv(line));
    return !COMMONPLACE.test(value) && !secrets.has(value) && !published.has(line);
  });
  return [...secrets, ...settings];
}
