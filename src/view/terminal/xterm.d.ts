// The package's entry is CommonJS, and its `module` field names a file that it lacks. This is its ES module.
declare module '@xterm/headless/lib-headless/xterm-headless.mjs' {
  export { Terminal } from '@xterm/headless';
}
