// Rules made of what the user gives: patterns and exact values.
import { escapeRegExp, type Rule } from './rule.ts';

/** The model's field names and fixed values. A pattern that happens to match one must not make a trace unreadable. */
const MODEL_WORDS = new Set(
  `version format runs diagnostics wrappers revision message line stats provider system events id name status
  statusRecorded model origin duration usage cost modelCalls toolCalls repeated errors attempts agents meta records key
  record merged time actor parent span attempt parts note isError recovered kind role text args result batch call type
  level data phase category service missingParent order unfinished error input output attributes logs restatedUsage
  stream path change diff content label value mediaType url number group subject inferred failure repair wait
  cachedInput total reasoning tool_call tool_result step file_change unknown user assistant success running incomplete
  info warn start request response check verdict end tool agent retrieval function other stdout stderr added modified
  deleted image audio file`.split(/\s+/),
);

/** `pattern` is global. */
export function searchRule(id: string, pattern: RegExp): Rule {
  return {
    id,
    find(scan) {
      const { text } = scan;
      if (text.search(pattern) !== -1 && !MODEL_WORDS.has(text))
        for (const { index, 0: match } of text.matchAll(pattern))
          if (match !== '') scan.found(index, index + match.length);
      return text.length;
    },
  };
}

/** A value as it may be printed: as it is, in JSON, in a URL, or by a terminal, which changes its line breaks. */
export function spellingsOf(values: readonly string[]): string[] {
  const spellings = values.flatMap((value) => {
    const inJson = JSON.stringify(value).slice(1, -1);
    const inUrl = /\p{Surrogate}/u.test(value) ? value : encodeURIComponent(value);
    const lines = value.includes('\n') ? value.split(/\r?\n/).filter(({ length }) => length >= 8) : [];
    return [value, inJson, JSON.stringify(inJson).slice(1, -1), inUrl, ...lines];
  });
  return [...new Set(spellings)].filter((spelling) => spelling.trim() !== '');
}

export function valuesRule(spellings: readonly string[]): Rule {
  const longestFirst = spellings.toSorted((a, b) => b.length - a.length);
  return searchRule('known_value', new RegExp(longestFirst.map(escapeRegExp).join('|'), 'g'));
}
