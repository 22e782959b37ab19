import { alternativesOf, pathSource } from '../../../redact/globs.ts';
import { plural } from '../../../view/quantities.ts';
import { folderOf, isAbsolute, isTemporary, isWithin, joinPath, locate } from '../../activity/paths.ts';
import { eventsOf, grouping } from '../grouping.ts';
import type { FindingRule } from '../types.ts';

/** Where agents keep their own plans and notes. Their settings are another matter. */
const AGENT_NOTES = /\/\.(?:claude\/(?:plans|projects|todos)|codex\/memories|gemini\/tmp)\//;

function matcherOf(cwd: string | undefined, area: string): (path: string) => boolean {
  const place = locate(cwd, area);
  if (!/[*?{]/.test(place)) return (path) => isWithin(place, path);
  const globs = alternativesOf(`/${place}`).flatMap((glob) => [glob, `${glob}/`]);
  const pattern = new RegExp(globs.map(pathSource).join('|'));
  return (path) => isWithin('', path) === isWithin('', place) && pattern.test(`/${path}`);
}

export const scopeCreep: FindingRule = {
  name: 'scope_creep',
  severity: 'medium',
  description: 'edits outside the working directory, or outside --scope',
  *check({ activity: { cwd, fileEdits }, scope }) {
    if (fileEdits.length === 0) return;
    const areas = (scope.length > 0 ? scope : ['']).map((area) => matcherOf(cwd, area));
    const worksInTemporary = isTemporary(cwd ?? '');
    // Without a working directory, an absolute path may well be inside it.
    const judgesAbsolute = cwd !== undefined || scope.some((area) => isAbsolute(joinPath('', area)));
    const isOutside = (path: string): boolean => {
      if (areas.some((holds) => holds(path))) return false;
      if (!isAbsolute(path)) return true;
      return judgesAbsolute && !AGENT_NOTES.test(path) && (worksInTemporary || !isTemporary(path));
    };
    for (const edits of yield* grouping(fileEdits, ({ path }) => (isOutside(path) ? folderOf(path) : undefined))) {
      const paths = [...new Set(edits.map(({ path }) => path))];
      const what = paths.length === 1 ? 'A file was' : `${plural(paths.length, 'file')} were`;
      const area = scope.length > 0 ? scope.join(', ') : 'the working directory';
      yield { message: `${what} changed outside ${area}.`, evidence: paths.join(', '), events: eventsOf(edits) };
    }
  },
};
