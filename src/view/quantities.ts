function trimmed(value: number, digits: number): string {
  return String(Number(value.toFixed(digits)));
}

/** "410 ms", "5.1 s", "4 m 12 s". */
export function formatDuration(milliseconds: number): string {
  if (milliseconds < 0) return `-${formatDuration(-milliseconds)}`;
  if (milliseconds > 0 && milliseconds < 0.9995) return `${trimmed(milliseconds * 1000, 0)} µs`;
  if (milliseconds < 999.5) return `${trimmed(milliseconds, milliseconds < 10 ? 1 : 0)} ms`;
  if (milliseconds < 59_500) return `${trimmed(milliseconds / 1000, milliseconds < 10_000 ? 1 : 0)} s`;
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.round(seconds / 60);
  const hours = Math.round(minutes / 60);
  if (seconds < 3600) return twoUnits(seconds, 60, 'm', 's');
  return minutes < 1440 ? twoUnits(minutes, 60, 'h', 'm') : twoUnits(hours, 24, 'd', 'h');
}

function twoUnits(count: number, perLarge: number, large: string, small: string): string {
  const rest = count % perLarge;
  return `${Math.floor(count / perLarge)} ${large}${rest === 0 ? '' : ` ${rest} ${small}`}`;
}

/** A time within a run, as finely as the run's length calls for: "55 ms", "1.33 s", "0:24", "1:02:03". */
export function formatClock(milliseconds: number, runDuration: number): string {
  if (milliseconds < 0) return `-${formatClock(-milliseconds, runDuration)}`;
  if (runDuration < 1000) return `${trimmed(milliseconds, runDuration < 10 ? 1 : 0)} ms`;
  if (runDuration < 10_000) return `${(milliseconds / 1000).toFixed(2)} s`;
  const seconds = Math.floor(milliseconds / 1000);
  const pad = (count: number): string => String(count % 60).padStart(2, '0');
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${pad(seconds)}` : `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
}

/** "900", "18.2k", "1.4M". */
export function formatCount(count: number): string {
  if (count < 1000) return String(count);
  return count < 999_500 ? `${trimmed(count / 1e3, count < 1e5 ? 1 : 0)}k` : `${trimmed(count / 1e6, 1)}M`;
}

/** "12,345". */
export function formatInteger(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  if (bytes < 999_950) return `${trimmed(bytes / 1e3, 1)} kB`;
  return bytes < 999_950_000 ? `${trimmed(bytes / 1e6, 1)} MB` : `${trimmed(bytes / 1e9, 1)} GB`;
}

/** The fewest dollars that are given as a figure. */
export const LEAST_COST = 0.0001;

export function formatCost(dollars: number): string {
  if (dollars > 0 && dollars < LEAST_COST) return `<$${LEAST_COST}`;
  return `$${dollars.toFixed(dollars > 0 && dollars < 0.01 ? 4 : 2)}`;
}

export function plural(count: number, noun: string): string {
  return `${formatInteger(count)} ${noun}${count === 1 ? '' : 's'}`;
}
