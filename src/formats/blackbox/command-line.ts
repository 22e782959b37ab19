import { asId, asString } from '../../json/values.ts';

/** The program, which may be a whole command line already, and its arguments as a shell would take them. */
export function commandLine([program, ...args]: readonly unknown[]): string {
  const quoted = args
    .map((arg) => asId(arg) ?? '')
    .map((arg) => (/^[\w@%+=:,./\\-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`));
  return [asString(program) ?? '', ...quoted].join(' ');
}
