const TAIL = 'Zq8Lm3Vx7Rt2Kp9Wn4Yb6Hc1Jd5Fg0Sa';
export const TOKEN = `ghp_${TAIL}Ue4T`;
export const KEY_LINES = [
  'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC',
  ...Array.from({ length: 12 }, (_, row) => `keyline${row}AAAAAAAAAAAAAAAAAAAA`),
];
export const privateKey = (lines = KEY_LINES) =>
  [`-----BEGIN ${'PRIVATE'} KEY-----`, ...lines, `-----END ${'PRIVATE'} KEY-----`].join('\n');

export const prints = (raw, columns, rows) => ['CommandOutput', { stream: 'stdout', raw, columns, rows }];
const snapshot = (path, phase, content, more) => [
  'FileSnapshot',
  { path, phase, exists: content !== undefined, content, ...more },
];
/** A file's contents before the run; none for a file that is yet to be added. */
export const was = (path, content) => snapshot(path, 'before', content);
export const becomes = (path, content, more) => snapshot(path, 'after', content, more);

export const recordsOf = (steps, from = 1) =>
  steps.map(([type, payload], index) => ({
    id: `event-${from + index}`,
    ts: new Date(Date.UTC(2026, 0, 1) + 100 * (from + index)).toISOString(),
    sessionId: 'session',
    type,
    payload,
  }));

export const recording = (...steps) => recordsOf([['SessionStart', { command: ['make'], cwd: '/shop' }], ...steps], 0);

export const numberedLines = (count, end = '\n') =>
  Array.from({ length: count }, (_, index) => `line ${index + 1}${end}`).join('');
