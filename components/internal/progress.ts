import { formatBytes } from '../../src/view/quantities.ts';

export interface Progress {
  bytes: number;
  /** Of the whole, if that is known. */
  size?: number;
}

export function amountOf({ bytes, size }: Progress): string {
  return size === undefined ? formatBytes(bytes) : `${formatBytes(bytes)} of ${formatBytes(size)}`;
}
