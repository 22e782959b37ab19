import { asString, isList, isObject, type JsonObject } from '../json/values.ts';
import { HEADER_NAME, isPathLike, remembering, roleOf } from './key-roles.ts';
import { maskPiece, shareSecrets, type Piece } from './pieces.ts';
import { rewrite, writesItself } from './rewrite.ts';
import { maskOf, type Secret } from './rule.ts';
import { isOpaque, LONG_BASE64 } from './rules/long-base64.ts';
import { NAMED_VALUE } from './rules/named-value.ts';
import { PRIVATE_IP } from './rules/network.ts';
import { SECRET_FILE } from './rules/secret-patch.ts';
import { replaceSecrets, Scanner, type Policy } from './scanner.ts';
import { isSecretValue } from './secret-names.ts';

/** The fields in which OpenTelemetry and its kin wrap a typed value. */
const TYPED_VALUE = /^(?:(?:string|int|double|bytes|array)(?:V|_v)alue|values)$/;
const BETWEEN_ITEMS = '","';
/** Stands for the name of every value inside the contents of a secret file. */
const IN_SECRET_FILE = '\0file';
/** Data that goes deeper may be circular. */
const DEEPEST_GLANCE = 64;
const RECENT_TEXTS = 1024;

/** These rules need no name to go by, so they also match where unrelated values are joined. */
export function goesByShapeAlone(rule: string): boolean {
  return rule === LONG_BASE64 || rule === PRIVATE_IP || rule.startsWith('custom');
}

/** Headers, environments and span attributes are often lists of `{ name, value }` or `{ key, value }`. */
function nameOf(key: string, holder: JsonObject): string {
  return key === 'value' || key === 'vStr' ? (asString(holder.name ?? holder.key) ?? key) : key;
}

/** Masks the strings, keys and secret-named values of data. */
export class DataMasker {
  readonly scanner: Scanner;
  readonly #maskKey: (key: string) => string;
  /** Whether a key says nothing of its value, and holds no secret itself. */
  readonly #isPlain: (key: string) => boolean;
  readonly #isSecretPath: (path: string) => boolean;
  /** Texts lately found clean. An event and its record share their strings, so this halves the work. */
  readonly #clean = new Array<string>(RECENT_TEXTS).fill('');

  constructor(policy: Policy, isSecretPath: (path: string) => boolean) {
    this.scanner = new Scanner(policy);
    this.#isSecretPath = isSecretPath;
    this.#maskKey = remembering((key) => this.scanner.mask(key));
    this.#isPlain = remembering((key) => {
      const { secrecy, isHeader, isPath } = roleOf(key);
      return !secrecy && !isHeader && !isPath && !isPathLike(key) && this.#maskKey(key) === key;
    });
  }

  /** The input is left alone, and shares its unchanged parts with the result. `standIns` replace containers first. */
  mask<Value>(value: Value, standIns?: ReadonlyMap<object, object>): Value {
    if (standIns === undefined && this.#isSurelyClean(value)) return value;
    const { policy } = this.scanner;
    const files = new Map<object, string>();
    return rewrite(value, {
      key: this.#maskKey,
      enter: (container, name) => {
        const path = isObject(container) ? this.#secretPathIn(container) : undefined;
        const source = standIns?.get(container) ?? (name === IN_SECRET_FILE ? container : this.#maskByPlace(container));
        if (path !== undefined) files.set(source, path);
        return source;
      },
      name(key, holder, holderName) {
        if (holderName === IN_SECRET_FILE) return key === 'type' || roleOf(key).isPath ? key : holderName;
        const path = isPathLike(key) ? key : roleOf(key).isContent ? files.get(holder) : undefined;
        if (path !== undefined && policy.hidesFile(path)) return IN_SECRET_FILE;
        const name = nameOf(key, holder);
        // As in `{ password: { value } }`, which names it no further.
        return TYPED_VALUE.test(key) || (name === 'value' && roleOf(holderName ?? '').secrecy) ? holderName : name;
      },
      leaf: (leaf, name) => this.#maskLeaf(leaf, name ?? ''),
    }) as Value;
  }

  #isCleanText(text: string): boolean {
    const { length } = text;
    if (length < 8) return this.scanner.find(text).length === 0;
    const slot = (length * 131 + text.charCodeAt(length >> 1) * 31 + text.charCodeAt(length - 2)) % RECENT_TEXTS;
    if (this.#clean[slot] === text) return true;
    if (this.scanner.find(text).length > 0) return false;
    this.#clean[slot] = text;
    return true;
  }

  /** Nearly all data has nothing to mask, which a walk that copies nothing and keeps no order finds out much sooner. */
  #isSurelyClean(root: unknown): boolean {
    const pending: unknown[] = [root];
    const depths = [0];
    for (let depth = depths.pop(); depth !== undefined; depth = depths.pop()) {
      const holder = pending.pop();
      if (typeof holder === 'string' && !this.#isCleanText(holder)) return false;
      if (typeof holder !== 'object' || holder === null) continue;
      if (depth > DEEPEST_GLANCE) return false;
      if (isList(holder)) {
        if (this.#secretsAcross(holder).length > 0) return false;
        for (const item of holder) {
          pending.push(item);
          depths.push(depth + 1);
        }
        continue;
      }
      if (writesItself(holder)) return false;
      for (const key in holder) {
        const value = (holder as JsonObject)[key];
        if (!this.#isPlain(key) && !this.#isOtherFile(key, value)) return false;
        if ((key === 'value' || key === 'vStr') && !this.#isPlain(nameOf(key, holder as JsonObject))) return false;
        if (key === 'params' && this.#maskArguments(holder as JsonObject) !== holder) return false;
        if (typeof value === 'string') {
          if (!this.#isCleanText(value)) return false;
        } else if (typeof value === 'object') {
          pending.push(value);
          depths.push(depth + 1);
        }
      }
    }
    return true;
  }

  #isOtherFile(key: string, value: unknown): boolean {
    return roleOf(key).isPath && typeof value === 'string' && !this.#isSecretPath(value) && this.#maskKey(key) === key;
  }

  #secretPathIn(holder: JsonObject): string | undefined {
    for (const key in holder) {
      const value = holder[key];
      if (typeof value === 'string' && roleOf(key).isPath && this.#isSecretPath(value)) return value;
    }
    return undefined;
  }

  /** The lines of a file, the words of a command, or a name and its value: searched as JSON would spell the list. */
  #secretsAcross(list: readonly unknown[]): readonly Secret[] {
    if (list.length < 2 || typeof list[0] !== 'string') return [];
    const joined = `"${Array.from(list, (item) => asString(item) ?? '').join(BETWEEN_ITEMS)}"`;
    const secrets = this.scanner.find(joined, (rule) => !goesByShapeAlone(rule));
    this.scanner.note(joined, secrets);
    return secrets;
  }

  /** A traced call has the names of its parameters in one list, and its arguments in another. */
  #maskArguments(call: JsonObject): object {
    const { params, args } = call;
    if (!isList(params) || !isList(args)) return call;
    const rest = asString(params.at(-1))?.startsWith('...') ? params.at(-1) : undefined;
    const masked = args.map((arg, index) => {
      const name = asString(params[index] ?? rest)?.replace('...', '') ?? '';
      return typeof arg === 'object' ? arg : this.#maskLeaf(arg, name);
    });
    return masked.some((arg, index) => !Object.is(arg, args[index])) ? { ...call, args: masked } : call;
  }

  /** Masks what is secret by its place in a list. */
  #maskByPlace(container: object): object {
    if (!isList(container)) return this.#maskArguments(container as JsonObject);
    const secrets = this.#secretsAcross(container);
    if (secrets.length === 0) return container;
    const pieces = Array.from(container, (item): Piece => ({ text: asString(item) ?? '' }));
    const inItems = secrets.map(({ rule, start, end }) => ({ rule, start: start - 1, end: end - 1 }));
    shareSecrets(inItems, pieces, BETWEEN_ITEMS.length);
    return pieces.map((piece, index) => (piece.secrets === undefined ? container[index] : maskPiece(piece)));
  }

  #maskLeaf(value: unknown, name: string): unknown {
    const { secrecy, isHeader } = roleOf(name);
    if (typeof value === 'number' || typeof value === 'bigint')
      return secrecy === 'certain' && value >= 1000 ? this.#maskWhole(String(value)) : value;
    if (writesItself(value)) {
      const written = value.toJSON();
      const masked = this.mask(written);
      return masked === written ? value : masked;
    }
    if (typeof value !== 'string') return value;
    if (name === IN_SECRET_FILE) return value && maskOf(SECRET_FILE);
    // The text rules go first: they give a known shape its own name, and keep the scheme of `Bearer …`.
    const text = this.#isCleanText(value)
      ? value
      : this.scanner.mask(value, (rule, { length }) =>
          rule === LONG_BASE64 ? !isOpaque(name, length) : rule !== PRIVATE_IP || !/version$/i.test(name),
        );
    if (secrecy !== undefined && isSecretValue(secrecy, text)) return this.#maskWhole(text);
    return isHeader ? this.#maskHeader(name, text) : text;
  }

  #maskWhole(secret: string): string {
    this.scanner.policy.note(NAMED_VALUE, secret);
    return maskOf(NAMED_VALUE);
  }

  /** The rules for headers know a value by the name in front of it. */
  #maskHeader(name: string, value: string): string {
    const prefix = `${HEADER_NAME.exec(name)?.[0]}: `;
    const secrets = this.scanner.find(prefix + value).filter(({ start }) => start >= prefix.length);
    this.scanner.note(prefix + value, secrets);
    return replaceSecrets(prefix + value, secrets).slice(prefix.length);
  }
}
