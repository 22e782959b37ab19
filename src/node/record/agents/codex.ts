import { readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { lineageOf, type Lineage } from '../../../formats/codex/lineage.ts';
import { asObject, asString, type JsonObject } from '../../../json/values.ts';
import { attempt, filesOpenIn } from '../proc.ts';
import type { Agent, AgentProcess, Candidate } from './agent.ts';

const DAY = 86_400_000;
const ROLLOUT = /^rollout-.*\.jsonl$/;

const isRollout = (path: string): boolean => ROLLOUT.test(basename(path));
const metaOf = ({ opening: [first] }: Candidate): JsonObject => asObject(first?.payload) ?? {};
const lineage = (candidate: Candidate): Lineage => lineageOf(metaOf(candidate));
const realPath = (path: string): string => attempt(() => realpathSync(path)) ?? path;
const openRollouts = ({ pids }: AgentProcess): string[] => [...pids].flatMap(filesOpenIn).filter(isRollout);

function rolloutsBelow(folder: string): string[] {
  const names = attempt(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? [];
  return names.filter(isRollout).map((name) => join(folder, name));
}

/** Folders are named by the local date, which is within a day of this one. */
function dayFolders({ start }: AgentProcess): string[] {
  const times = [start, Date.now()].flatMap((time) => [time - DAY, time, time + DAY]);
  return [...new Set(times.map((time) => new Date(time).toISOString().slice(0, 10).replaceAll('-', '/')))];
}

function folderOf({ args, cwd }: AgentProcess): string {
  const at = args.findIndex((arg) => /^(?:-C|--cd)(?:=|$)/.test(arg));
  return resolve(cwd, at === -1 ? '' : (/=(.*)/.exec(args[at] ?? '')?.[1] ?? args[at + 1] ?? ''));
}

export const codex: Agent = {
  format: 'codex',
  files(agent, claimed): string[] {
    const sessions = realPath(join(process.env.CODEX_HOME || join(homedir(), '.codex'), 'sessions'));
    const open = openRollouts(agent);
    // A resumed thread goes on in its first file, however old.
    const isAnyDay = agent.args.includes('resume') && claimed.length + open.length === 0;
    return [...open, ...(isAnyDay ? [''] : dayFolders(agent)).flatMap((day) => rolloutsBelow(join(sessions, day)))];
  },
  owns(agent, candidate, claimed): boolean {
    const open = openRollouts(agent);
    const { parent } = lineage(candidate);
    if (open.includes(candidate.path)) return true;
    if (parent !== undefined) return claimed.some((each) => lineage(each).id === parent);
    if (claimed.length + open.length > 0) return false;
    const isHere = realPath(asString(metaOf(candidate).cwd) ?? '/') === realPath(folderOf(agent));
    if (candidate.isNew) return isHere;
    return agent.args.includes('resume') && (isHere || agent.args.includes(lineage(candidate).id ?? ''));
  },
  isHeader: ({ type }) => type === 'session_meta',
};
