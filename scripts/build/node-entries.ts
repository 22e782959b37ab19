/** The modules that run inside a traced program, each an entry of the package. */
export const NODE_ENTRIES = [
  'src/node/runtime/index.ts',
  'src/node/instrument/register.ts',
  'src/node/instrument/import-hooks.ts',
  'src/node/instrument/vite.ts',
  'src/node/replay/index.ts',
];
