import { isSecretValue, secrecyOf } from './secret-names.ts';

/** A shorter value, or a plain word such as `postgres`, would mask ordinary output. */
const DISTINCTIVE = /^(?![a-z]{1,11}$)[^]{8}/;

/** The values of the secret-named variables in an environment, for a redactor's `values`. */
export function secretValuesIn(environment: Readonly<Record<string, string | undefined>>): string[] {
  return Object.entries(environment).flatMap(([name, value = '']) => {
    const secrecy = secrecyOf(name);
    return secrecy !== undefined && DISTINCTIVE.test(value) && isSecretValue(secrecy, value) ? value : [];
  });
}
