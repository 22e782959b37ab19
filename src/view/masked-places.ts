/** Returns a text with its credentials masked. */
export type Mask = (text: string) => string;

/** A stretch of a text, and the mask that stands for it. */
export interface MaskedPlace {
  start: number;
  end: number;
  label: string;
}

const LABEL = /(\[REDACTED:\w+\])/;

/**
 * Where masking changed a text, for views that must keep its layout. Putting the labels in their places never shows
 * more than `masked` does, even where the places could have been others.
 */
export function maskedPlaces(text: string, masked: string): MaskedPlace[] {
  if (text === masked) return [];
  const [head = '', ...rest] = masked.split(LABEL);
  if (!text.startsWith(head) || rest.length === 0) return [{ start: 0, end: text.length, label: masked }];
  const places: MaskedPlace[] = [];
  for (let index = 0, start = head.length; index < rest.length; index += 2) {
    const [label = '', kept = ''] = rest.slice(index, index + 2);
    const isLast = index + 2 === rest.length;
    const wasThere = text.startsWith(label + kept, start);
    const end = isLast ? text.length - kept.length : wasThere ? start + label.length : text.indexOf(kept, start + 1);
    if (end <= start || !text.startsWith(kept, end))
      return [...places, { start, end: text.length, label: rest.slice(index).join('') }];
    if (text.slice(start, end) !== label) places.push({ start, end, label });
    start = end + kept.length;
  }
  return places;
}

/** Masks lines as one text, and keeps their number: a secret of several lines leaves its label on each. */
export function maskLines(lines: readonly string[], mask: Mask): readonly string[] {
  const text = lines.join('\n');
  const places = maskedPlaces(text, mask(text));
  if (places.length === 0) return lines;
  let masked = '';
  let copied = 0;
  for (const { start, end, label } of places) {
    masked += text.slice(copied, start) + text.slice(start, end).replace(/[^\n]+/g, () => label.replaceAll('\n', ' '));
    copied = end;
  }
  return (masked + text.slice(copied)).split('\n');
}
