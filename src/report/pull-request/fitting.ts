/** Writes a section with at most `count` of its items, and says what that leaves out. */
export interface Section {
  items: number;
  write: (count: number) => string;
}

/** In UTF-8 bytes, so that a limit holds however a character is counted. */
export function sizeOf(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** The section with as many items as fit in `room` bytes. */
function fitted({ items, write }: Section, room: number): string {
  // No item is shorter than this, which spares a long list from being written whole.
  let [low, high] = [0, Math.min(items, Math.floor(room / 8))];
  // Without its note of what is left out, the whole can be shorter than a part.
  const most = write(high);
  if (sizeOf(most) <= room) return most;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sizeOf(write(middle)) <= room) low = middle;
    else high = middle;
  }
  return write(low);
}

/**
 * The sections in `room` bytes, with a blank line before each. Each may take half of what those before it have
 * left, and the last may take all.
 */
export function fitSections(sections: readonly Section[], room: number): string {
  const shortest = sections.map(({ write }) => sizeOf(write(0)) + 2);
  let spare = room - shortest.reduce((sum, length) => sum + length, 0);
  return sections
    .map((section, index) => {
      const own = shortest[index] ?? 0;
      const share = index === sections.length - 1 ? spare : Math.floor(spare / 2);
      const text = `\n\n${fitted(section, own + share - 2)}`;
      spare -= sizeOf(text) - own;
      return text;
    })
    .join('');
}

/** The first and the last items, `count` in all: how a run ended matters as much as how it began. */
export function ends<Item>(items: readonly Item[], count: number): [head: Item[], tail: Item[]] {
  if (count >= items.length) return [[...items], []];
  const tail = Math.floor(count / 2);
  return [items.slice(0, count - tail), items.slice(items.length - tail)];
}
