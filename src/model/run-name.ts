const NAME_LENGTH = 80;

/** A run's name from its first prompt. It never ends inside a word, where redaction could not recognise half a key. */
export function nameFromPrompt(prompt: string): string {
  const start = prompt
    .slice(0, 4 * NAME_LENGTH)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
  if (start.length <= NAME_LENGTH && prompt.length <= 4 * NAME_LENGTH) return start;
  let end = Math.min(NAME_LENGTH, start.length);
  while (end > 0 && /[!-~\ud800-\udbff]/.test(start.charAt(end - 1))) end--;
  return end === 0 ? '' : `${start.slice(0, end).trimEnd()}…`;
}
