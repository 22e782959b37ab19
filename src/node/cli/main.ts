import { runCli } from './program.ts';

void runCli(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
  // With nothing left to wait for, this spares the taking apart of the heap.
  if (process.getActiveResourcesInfo().length === 0) process.exit();
});
