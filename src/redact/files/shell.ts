// Which secret files a command line prints or writes. Words and redirections tell that, without a whole shell parser.

const TOKEN = /"[^]*?(?:(?<!\\)"|$)|'[^']*'?|[\n;|&()`]|>+|<+-?|[^\s;|&()`<>"']+/y;
const READER =
  /(?:^|\/)(?:cat|bat|head|tail|less|more|nl|tac|strings|base64|xxd|od|cut|sort|diff|show|type|Get-Content)$/;
/** Their first argument is a pattern or a program, and no file. */
const FILTER = /(?:^|\/)(?:e?grep|rg|sed|awk|jq|yq)$/;
/** Takes the next word, which is neither the pattern nor a file. */
const SEARCH_OPTION = /^-(?:[ABCgmt]|-(?:glob|type|include|exclude|exclude-dir))$/;
const PRINTS_NO_LINES = /^(?:grep|rg) -[a-z]*[clq]|^sed -i/;

export interface ShellUse {
  prints: boolean;
  /** What it writes to secret files. */
  written: string[];
}

const unquoted = (word: string): string => (/^["']/.test(word) ? word.slice(1, -1) : word);

function printsFile(words: readonly string[], hidesFile: (path: string) => boolean): boolean {
  const at = words.findIndex((word) => READER.test(word) || FILTER.test(word));
  const [program = '', ...args] = words.slice(at);
  if (at === -1 || words[0] === 'echo' || PRINTS_NO_LINES.test(`${program} ${args[0]}`)) return false;
  const isValue = (index: number): boolean =>
    program === 'jq'
      ? [args[index - 1], args[index - 2]].some((arg) => arg === '--arg' || arg === '--argjson')
      : /^(?:e?grep|rg)$/.test(program) && SEARCH_OPTION.test(args[index - 1] ?? '');
  const files = args
    .filter((word, index) => !word.startsWith('-') && !isValue(index))
    .slice(FILTER.test(program) ? 1 : 0);
  // As in `.env*` and `git show HEAD:.env`.
  return files.some((word) => hidesFile(word.replace(/^\w+:|\*$/g, '')));
}

/** Both sides of each substitution that `sed -i` makes in a secret file. */
function substitutedBy(words: readonly string[], hidesFile: (path: string) => boolean): string[] {
  if (!words.includes('sed') || !words.some((word) => /^-(?:[a-zE]*i|-in-place)/.test(word))) return [];
  if (!words.some(hidesFile)) return [];
  return words.flatMap((word) => (/^s[/|#,@]/.test(word) ? word.split(word.charAt(1)).slice(1, 3) : []));
}

function readScript(script: string, use: ShellUse, inner: string[], hidesFile: (path: string) => boolean): void {
  let words: string[] = [];
  let previous = '';
  let delimiter = '';
  let echoed = '';
  let isRedirected = false;
  let writes = false;
  for (let index = 0; index <= script.length;) {
    TOKEN.lastIndex = index;
    const token = index === script.length ? '\n' : TOKEN.exec(script)?.[0];
    index += token?.length ?? 1;
    if (token === undefined) continue;
    if (/^[\n;|&()`]/.test(token)) {
      use.prints ||= !isRedirected && printsFile(words, hidesFile);
      for (const text of substitutedBy(words, hidesFile)) use.written.push(text);
      const echo = words.findIndex((word) => word === 'echo' || word === 'printf');
      if (echo !== -1)
        echoed = words
          .slice(echo + 1)
          .join(' ')
          .replace(/^-\w+ /, '');
      if (writes && echoed !== '') use.written.push(echoed, echoed.replaceAll('\\n', '\n'));
      if (token !== '|') echoed = '';
      if (token === '\n' && delimiter !== '') {
        const end = script.indexOf(`\n${delimiter}`, index - 1);
        if (writes) use.written.push(script.slice(index, end === -1 ? undefined : end));
        index = end === -1 ? script.length : end + 1;
        delimiter = '';
      }
      writes &&= delimiter !== '';
      isRedirected = false;
      words = [];
    } else if (previous.startsWith('<<')) delimiter = unquoted(token);
    else if (previous.startsWith('>')) {
      // `2>` leaves the output where it was.
      if (words.at(-1) !== '2') isRedirected = true;
      writes ||= hidesFile(unquoted(token));
    } else if (/^-\w*c$/.test(previous) && /^["']/.test(token)) inner.push(unquoted(token));
    else if (!/^[<>]/.test(token)) {
      words.push(unquoted(token));
      if (words[0] === 'tee' || words[1] === 'tee') writes ||= hidesFile(unquoted(token));
    }
    previous = token;
  }
}

/** Looks one level into `sh -c "…"`. */
export function shellUse(command: string, hidesFile: (path: string) => boolean): ShellUse {
  const use: ShellUse = { prints: false, written: [] };
  const inner: string[] = [];
  readScript(command, use, inner, hidesFile);
  for (const script of inner) readScript(script, use, [], hidesFile);
  return use;
}
