import { asId, asList, asNumber, asObject, asString, isObject, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';

export interface Trajectory {
  body: JsonObject;
  /** The folder of its file, which its references start from. */
  folder: string;
  embedded: Trajectory[];
  /** The trajectories that its references lead to. */
  referred: Map<unknown, Trajectory>;
  continuation?: Trajectory;
  isOwned?: boolean;
  isRead?: boolean;
}

export function resultsOf(step: JsonObject): unknown[] {
  return asList(asObject(step.observation)?.results);
}

export function referencesOf(result: unknown): JsonObject[] {
  const references = asObject(result)?.subagent_trajectory_ref;
  return references ? [references].flat().filter(isObject) : [];
}

function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts;
}

/** Names the part of a session that comes `ahead` parts after this one. */
function partKey({ session_id: session, agent }: JsonObject, ahead: number): string {
  const index = asNumber(asObject(asObject(agent)?.extra)?.continuation_index) ?? 0;
  return `part ${index + ahead} ${asId(session)?.replace(/-cont-\d+$/, '') ?? ''}`;
}

/** The trajectories that are read together, and the references between them. */
export class Library {
  readonly #all: Trajectory[] = [];
  /** Null where a key fits several, and so names none. */
  readonly #byKey = new Map<string, Trajectory | null>();

  add(body: JsonObject, file: string): void {
    const path = partsOf(file);
    const folder = path.slice(0, -1).join('/');
    const root: Trajectory = { body, folder, embedded: [], referred: new Map() };
    const session = `session ${asId(body.session_id)}`;
    for (const key of [`path ${path.join('/')}`, `name ${path.at(-1)}`, `id ${asId(body.trajectory_id)}`])
      this.#index(key, root);
    for (const key of [session, partKey(body, 0)]) this.#index(`${folder} ${key}`, root);
    const family = [root];
    for (const parent of family) {
      this.#all.push(parent);
      for (const child of asList(parent.body.subagent_trajectories).filter(isObject)) {
        const embedded = { body: child, folder, embedded: [], referred: new Map(), isOwned: true };
        parent.embedded.push(embedded);
        family.push(embedded);
      }
    }
  }

  /** Resolves all references. Those that nothing refers to come first; reading them reaches all but a cycle. */
  *link(): Steps<Trajectory[]> {
    for (const trajectory of this.#all) {
      const { body, folder } = trajectory;
      const next = asString(body.continued_trajectory_ref);
      if (next !== undefined)
        trajectory.continuation = this.#claim(trajectory, next, [`${folder} ${partKey(body, 1)}`]);
      if (this.#all.length > 1) yield* this.#linkSubAgents(trajectory);
      if (isDue()) yield;
    }
    return [...this.#all.filter(({ isOwned }) => !isOwned), ...this.#all];
  }

  *#linkSubAgents(parent: Trajectory): Steps {
    const idOf = (holder: JsonObject): string | undefined => asId(holder.trajectory_id ?? holder.session_id);
    const embedded = new Map(parent.embedded.map((child) => [idOf(child.body), child]));
    yield* eachInSteps(asList(parent.body.steps), (step) => {
      if (!isObject(step)) return;
      for (const reference of resultsOf(step).flatMap(referencesOf)) {
        const id = idOf(reference);
        const keys = id === undefined ? [] : [`id ${id}`, `${parent.folder} session ${id}`];
        const child = (id && embedded.get(id)) || this.#claim(parent, asString(reference.trajectory_path), keys);
        if (child !== undefined) parent.referred.set(reference, child);
      }
    });
  }

  /** Files get moved, renamed and concatenated, so a path that leads nowhere falls back on weaker keys. */
  #claim(owner: Trajectory, path: string | undefined, otherKeys: string[]): Trajectory | undefined {
    const parts = path === undefined ? [] : partsOf(`${owner.folder}/${path}`);
    const named = this.#byKey.get(`name ${parts.at(-1) ?? '/'}`);
    const found = [
      path === undefined ? undefined : this.#byKey.get(`path ${parts.join('/')}`),
      ...otherKeys.map((key) => this.#byKey.get(key)),
      // Each trial of a job has files of the same names in a folder of its own.
      named?.folder === owner.folder ? named : undefined,
    ].find((each) => each && each !== owner);
    if (found) found.isOwned = true;
    return found ?? undefined;
  }

  #index(key: string, trajectory: Trajectory): void {
    this.#byKey.set(key, this.#byKey.has(key) ? null : trajectory);
  }
}
