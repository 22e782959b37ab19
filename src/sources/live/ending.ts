/** How one connection ended. */
export interface Ending {
  /** What went wrong, if anything did. */
  fault?: string;
  /** Another connection may bring more. */
  retry: boolean;
  /** The least wait before it that the server asked for, in milliseconds. */
  wait?: number;
}

export const LOST: Ending = { fault: 'The connection was lost.', retry: true };
export const UNREACHABLE: Ending = { fault: 'Could not connect. Check that the server is running.', retry: true };
