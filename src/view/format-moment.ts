let moments: Intl.DateTimeFormat | undefined;

/** "Nov 12, 09:30", in the reader's language and zone; empty for what is no date. */
export function formatMoment(epochMilliseconds = NaN): string {
  if (Number.isNaN(new Date(epochMilliseconds).getTime())) return '';
  moments ??= new Intl.DateTimeFormat(undefined, {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
  return moments.format(epochMilliseconds);
}
