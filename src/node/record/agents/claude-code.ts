import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { tryParseJson } from '../../../json/parse.ts';
import { textOf } from '../../../json/stringify.ts';
import { asObject, asString } from '../../../json/values.ts';
import { attempt } from '../proc.ts';
import type { Agent, AgentProcess, Candidate } from './agent.ts';

/** A longer folder name is cut here, and given a hash. */
const LONGEST_NAME = 200;
const RESUMES = /^(?:-[a-z]*[cr][a-z]*|--continue|--resume(?:=.*)?)$/;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

const home = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
const idOf = (path: string): string => basename(path, '.jsonl');
const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? [];
const isSubAgent = ({ path }: Candidate): boolean => basename(path).startsWith('agent-');

function logsIn(folder: string): string[] {
  return namesIn(folder).flatMap((name) => (name.endsWith('.jsonl') ? join(folder, name) : []));
}

function projectFolders(cwd: string): string[] {
  const projects = join(home(), 'projects');
  const name = cwd.replace(/[^A-Za-z\d]/g, '-');
  // A session in one of the project's worktrees has a folder of its own.
  const start = name.length > LONGEST_NAME ? name.slice(0, LONGEST_NAME) : `${name}--claude-worktrees-`;
  return namesIn(projects)
    .filter((each) => each === name || each.startsWith(start))
    .map((each) => join(projects, each));
}

/** Recent versions note each running process's session. The note is not renewed after `/clear`. */
function pidsOfSession(id: string): number[] {
  const folder = join(home(), 'sessions');
  return namesIn(folder).flatMap((name) => {
    const note = asObject(tryParseJson(attempt(() => readFileSync(join(folder, name), 'utf8')) ?? ''));
    const pid = Number(note?.pid);
    return note?.sessionId === id && attempt(() => process.kill(pid, 0)) ? pid : [];
  });
}

function namedSession({ args }: AgentProcess): string | undefined {
  const after = (flag: RegExp): string | undefined =>
    args.flatMap((arg, index) => (flag.test(arg) ? (UUID.exec(arg) ?? UUID.exec(args[index + 1] ?? '') ?? []) : []))[0];
  return (
    after(/^--session-id(?:=|$)/) ?? (args.includes('--fork-session') ? undefined : after(/^(?:-r|--resume)(?:=|$)/))
  );
}

export const claudeCode: Agent = {
  format: 'claude-code',
  files: ({ cwd }, claimed) => [
    ...projectFolders(cwd).flatMap(logsIn),
    ...claimed.flatMap(({ path }) => logsIn(join(dirname(path), idOf(path), 'subagents'))),
  ],
  owns(agent, candidate, claimed): boolean {
    const { path, opening, isNew } = candidate;
    if (isSubAgent(candidate)) {
      const session = opening.map(({ sessionId }) => asString(sessionId)).find(Boolean);
      return claimed.some((each) => idOf(each.path) === session);
    }
    const pids = pidsOfSession(idOf(path));
    if (pids.length > 0) return pids.some((pid) => agent.pids.has(pid));
    if (claimed.length > 0)
      return isNew && opening.some(({ message }) => textOf(message).includes('<command-name>/clear</command-name>'));
    const named = namedSession(agent);
    return named === undefined ? isNew || agent.args.some((arg) => RESUMES.test(arg)) : named === idOf(path);
  },
  isHeader: () => false,
};
