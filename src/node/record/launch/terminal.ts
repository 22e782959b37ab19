import { isStopped } from '../proc.ts';
import { sendSignal, type Child, type Command, type Listener, type Size } from './child.ts';
import { Keyboard } from './keyboard.ts';
import { startPty, type Pty } from './pty.ts';
import { ScreenModes } from './screen-modes.ts';
import { suspendOnKey } from './suspend.ts';

const LINE_FEED = 0x0a;

const sizeNow = (): Size => ({ columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 });

/** Runs a command in a terminal that mirrors the user's. */
export function launchInTerminal(command: Command, path: string, listener: Listener): Child {
  const { stdout } = process;
  const modes = new ScreenModes();
  const keyboard = Keyboard.open();
  const restore = (): void => {
    keyboard?.release();
    keyboard?.keys.destroy();
  };

  let pty: Pty;
  let isMidLine = false;
  keyboard?.take();
  listener.resized(sizeNow());
  try {
    pty = startPty(command, path, sizeNow(), (bytes) => {
      stdout.write(bytes);
      isMidLine = bytes.at(-1) !== LINE_FEED;
      modes.read(bytes);
      listener.output('stdout', bytes);
    });
  } catch (error) {
    restore();
    throw error;
  }

  const resize = (): void => {
    listener.resized(sizeNow());
    pty.resize(sizeNow());
  };
  // An editor or an agent that stops itself on Ctrl-Z takes the recorder with it, and `fg` brings both back.
  const followStop = (): void => {
    if (!isStopped(pty.pid)) return;
    keyboard?.release();
    process.kill(process.pid, 'SIGTSTP');
    keyboard?.take();
    sendSignal(-pty.pid, 'SIGCONT');
  };
  keyboard?.keys.on('data', (bytes: Buffer) => {
    pty.type(bytes);
    suspendOnKey(bytes, pty);
  });
  stdout.on('resize', resize);
  process.on('SIGCHLD', followStop);

  return {
    pid: pty.pid,
    exited: pty.exited.then(
      (exit) => {
        stdout.off('resize', resize);
        process.off('SIGCHLD', followStop);
        // After a clean exit the modes are as the program meant to leave them, as with `tput civis`.
        if (exit.exitCode !== 0) stdout.write(modes.undoing);
        restore();
        // The recorder's last word gets a line of its own.
        if (isMidLine && process.stderr.isTTY) stdout.write('\n');
        return exit;
      },
      (error: unknown) => {
        restore();
        throw error;
      },
    ),
    forward: (signal) => sendSignal(pty.pid, signal),
  };
}
