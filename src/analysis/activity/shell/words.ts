const PLAIN_WORD = /^[\w@%+=:,./-]+$/;

/** A list of arguments as a shell would take them. */
export function quoteWords(words: readonly string[]): string {
  return words.map((word) => (PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

export const setOf = (words: string): ReadonlySet<string> => new Set(words.split(' '));

const NONE: ReadonlySet<string> = new Set();

/** The index of the first argument that is no option. `valued` are the options that take the next word. */
export function firstOperand(args: readonly string[], valued = NONE, from = 0): number {
  let index = from;
  for (let arg = args[index]; arg?.startsWith('-'); arg = args[index]) {
    index += valued.has(arg) ? 2 : 1;
    if (arg === '--') break;
  }
  return index;
}

/** The arguments that are neither options nor their values. */
export function operandsOf(args: readonly string[], valued = NONE): string[] {
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (arg === '--') return operands.concat(args.slice(index + 1));
    if (!arg.startsWith('-')) operands.push(arg);
    else if (valued.has(arg)) index++;
  }
  return operands;
}

/** Whether an option is given: by any of `letters`, also in a group such as `-rf`, or by a long name. */
export function hasOption(args: readonly string[], letters: string, ...names: string[]): boolean {
  for (const arg of args) {
    if (arg === '--') break;
    if (arg.startsWith('--')) {
      if (names.includes(arg.slice(2).split('=', 1)[0] ?? '')) return true;
    } else if (/^-[A-Za-z\d]/.test(arg) && [...letters].some((letter) => arg.includes(letter))) return true;
  }
  return false;
}

const GIT_OPTIONS = setOf('-C -c --git-dir --work-tree --namespace');

/** Git's subcommand, then its arguments. */
export const gitWords = (args: readonly string[]): string[] => args.slice(firstOperand(args, GIT_OPTIONS));

/** What `echo`, `printf` or `cat` with a heredoc writes. */
export function printedBy(program: string, args: readonly string[], stdin: string | undefined): string | undefined {
  if (program === 'tee' || (program === 'cat' && args.length === 0)) return stdin;
  if (program === 'echo') return `${args.slice(firstOperand(args)).join(' ')}\n`;
  return program === 'printf' && args.length === 1 ? args[0]?.replaceAll('\\n', '\n') : undefined;
}
