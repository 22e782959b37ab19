import { parseEnv } from 'node:util';
import { secretValuesIn } from '../../../redact/environment.ts';

/** Such as `3000`, `true` and `development`, which ordinary commands and output hold too. */
const COMMONPLACE = /^(?:[^]{0,7}|[a-z]{1,11}|(?:\w+:\/\/)?(?:localhost|127\.0\.0\.1)(?::\d+)?\/?)$/;

/** The secrets of a `.env` file, which may be printed without their names, and its other settings as they stand in it. */
export function secretsOfEnvFile(text: string): string[] {
  const secrets = secretValuesIn(parseEnv(text));
  const settings = text.split(/\r?\n/).filter((line) => {
    const [value = ''] = Object.values(parseEnv(line));
    return !COMMONPLACE.test(value) && !secrets.includes(value);
  });
  return [...secrets, ...settings.map((line) => line.trim())];
}
