import { relative, sep } from 'node:path';
import { dependencyChangesBetween, isManifest } from '../../../analysis/activity/manifests.ts';
import { PLACEHOLDERS, type Withheld } from '../../../formats/blackbox/placeholders.ts';
import { unifiedDiff } from '../../../formats/blackbox/unified-diff.ts';
import type { JsonObject } from '../../../json/values.ts';
import { addTo } from '../../../model/maps.ts';
import type { SessionLog } from '../session-log.ts';
import type { Change } from './file-states.ts';
import type { FileWatcher } from './file-watcher.ts';
import { hashOf, isText, MAX_FILE_SIZE, type Version } from './versions.ts';
import type { WorkTree } from './work-tree.ts';

/** Characters of contents and diffs in one recording. Later changes are recorded without them. */
const MAX_RECORDED = 100_000_000;

/** A version as it may be stored. */
interface Shown {
  exists: boolean;
  /** Empty where there is no file, and undefined where the contents are withheld or unknown. */
  text?: string;
  hash?: string;
  size?: number;
  withheld?: Withheld;
}

/** For each new file that has the contents of a deleted one, that deletion. */
function renamesAmong(changes: Change[]): Map<Change, Change> {
  const deleted = new Map<string | undefined, Change[]>();
  for (const change of changes)
    if (change.after === undefined && change.before?.hash !== undefined) addTo(deleted, change.before.hash, change);
  const renames = new Map<Change, Change>();
  for (const change of changes) {
    const source = change.before === undefined ? deleted.get(change.after?.hash)?.shift() : undefined;
    if (source !== undefined) renames.set(change, source);
  }
  return renames;
}

/** Null for no file, and undefined for one that could not be read. */
const textOf = (version: Version | undefined): string | null | undefined =>
  version ? version.bytes?.toString() : null;

/** Writes changes to files, and the changes to dependencies in them. */
export class SnapshotWriter {
  readonly #log: SessionLog;
  readonly #tree: WorkTree;
  readonly #inLog = new Set<string>();
  /** A file of secrets stays one when it is renamed or copied. */
  readonly #secretHashes = new Set<string | undefined>();
  readonly #secretPaths = new Set<string>();
  /** The last version that could be parsed, of each manifest that now cannot. */
  readonly #lastReadable = new Map<string, string | null>();
  #recorded = 0;

  constructor(log: SessionLog, { tree, states }: FileWatcher) {
    this.#log = log;
    this.#tree = tree;
    for (const path of states.paths) this.#learnSecret(path, states.versionOf(path));
  }

  write(changes: Change[]): void {
    for (const { path, before, after } of changes) for (const each of [before, after]) this.#learnSecret(path, each);
    const renames = renamesAmong(changes);
    const sources = new Set(renames.values());
    for (const change of changes) {
      const source = renames.get(change);
      if (source !== undefined) {
        this.#writeChange(source, { renamedTo: this.#nameOf(change.path) });
        this.#writeChange(change, { renamedFrom: this.#nameOf(source.path) });
      } else if (!sources.has(change)) {
        this.#writeChange(change);
        if (isManifest(change.path)) this.#writeDependencies(change);
      }
    }
  }

  /** From the working directory, as the command would name it. */
  #nameOf(path: string): string {
    return this.#log.mask(relative(this.#log.cwd, this.#tree.absolute(path)).replaceAll(sep, '/'));
  }

  /** Returns whether this version of the file is secret. */
  #learnSecret(path: string, version: Version | undefined): boolean {
    const { redactor } = this.#log;
    if (redactor === undefined || version === undefined) return false;
    if (!redactor.isSecretPath(path) && !this.#secretPaths.has(path) && !this.#secretHashes.has(version.hash))
      return false;
    this.#secretPaths.add(path);
    if (version.size > 0 && version.hash !== undefined) this.#secretHashes.add(version.hash);
    return true;
  }

  /** The hash of a secret would let it be guessed, so a text's hash is that of what is stored. */
  #show(path: string, version: Version | undefined): Shown {
    if (version === undefined) return { exists: false, text: '' };
    if (this.#learnSecret(path, version)) {
      // Masking a file by its name is what gets it into the audit.
      this.#log.mask({ path, content: PLACEHOLDERS.secret });
      return { exists: true, withheld: 'secret' };
    }
    const { size, hash, bytes } = version;
    if (size > MAX_FILE_SIZE) return { exists: true, size, hash, withheld: 'large' };
    if (bytes === undefined) return { exists: true };
    if (!isText(bytes)) return { exists: true, size, hash, withheld: 'binary' };
    if (this.#recorded > MAX_RECORDED) return { exists: true, withheld: 'large' };
    const text = this.#log.mask(bytes.toString());
    return { exists: true, text, hash: hashOf(text) };
  }

  #writeChange({ path, before, after }: Change, rename?: JsonObject): void {
    const name = this.#nameOf(path);
    const [earlier, later] = [this.#show(path, before), this.#show(path, after)];
    if (!this.#inLog.has(path)) this.#writeSnapshot(name, 'before', earlier, null);
    this.#inLog.add(path);
    const hunks = rename === undefined ? unifiedDiff(earlier.text, later.text) : undefined;
    const heading = `--- ${before ? `a/${name}` : '/dev/null'}\n+++ ${after ? `b/${name}` : '/dev/null'}\n`;
    this.#writeSnapshot(name, 'after', later, hunks === undefined ? null : heading + hunks, rename);
  }

  #writeSnapshot(path: string, phase: string, shown: Shown, diff: string | null, more?: JsonObject): void {
    const { exists, text, hash = null, size, withheld } = shown;
    const content = withheld === undefined ? (exists ? (text ?? null) : null) : PLACEHOLDERS[withheld];
    this.#log.write('FileSnapshot', { path, phase, exists, content, diff, hash, size, ...more });
    const wasWithin = this.#recorded <= MAX_RECORDED;
    this.#recorded += (text?.length ?? 0) + (diff?.length ?? 0);
    if (wasWithin && this.#recorded > MAX_RECORDED)
      this.#log.notice(`The recording holds ${MAX_RECORDED / 1e6} MB of files. Later changes have no contents.`);
  }

  #writeDependencies({ path, before, after }: Change): void {
    const earlier = this.#lastReadable.has(path) ? this.#lastReadable.get(path) : textOf(before);
    const later = textOf(after);
    if (earlier === undefined || later === undefined) return;
    if (dependencyChangesBetween(path, null, later) === undefined) this.#lastReadable.set(path, earlier);
    else this.#lastReadable.delete(path);
    const manifestPath = this.#nameOf(path);
    for (const { change, packageName, beforeVersion, afterVersion } of dependencyChangesBetween(path, earlier, later) ??
      [])
      if (packageName !== '')
        this.#log.write('DependencyChange', { manifestPath, change }, { packageName, beforeVersion, afterVersion });
  }
}
