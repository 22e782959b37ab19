export const SKIPPED_FOLDERS = ['node_modules', '.git'];

/** What function tracing and the recorder write beside their logs. */
export function isSkippedFile(name: string): boolean {
  return /^(?:\.gitignore|replays\.test\.mjs|replay_.*\.generated\.ts|blackbox-report\.html|blackbox-pr-comment\.md)$/.test(
    name,
  );
}
