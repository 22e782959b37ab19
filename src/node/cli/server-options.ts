import { InvalidArgumentError, type Command } from 'commander';
import { addRedactOptions } from './shared-options.ts';

const LAST_PORT = 65_535;

function portOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= LAST_PORT) return Number(text);
  throw new InvalidArgumentError(`It must be a number from 0 to ${LAST_PORT}.`);
}

/** The options of the commands that show the viewer. */
export function addServerOptions(command: Command, defaultPort: number): Command {
  return addRedactOptions(
    command
      .option('--port <number>', 'the port on 127.0.0.1; 0 takes any free one', portOf, defaultPort)
      .option('--no-open', 'print the address without opening a browser')
      .option(
        '--allow-origin <origin>',
        'let a page of your own, such as http://localhost:5173, read the runs; may be repeated',
        (origin, earlier: string[] = []) => [...earlier, origin],
      )
      .option('-p, --provider <format>', 'read the logs as this format instead of detecting it'),
  );
}
