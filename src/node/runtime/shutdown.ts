import process from 'node:process';

/**
 * Tells when the process may be about to end by its own doing. There is no listener for signals: Node runs one only
 * between tasks, so it would keep Ctrl-C from ending a long one.
 */
export function onEnding(listener: (isCertain: boolean) => void): void {
  // An uncaught error ends in this event too.
  process.on('exit', () => listener(true));
  // eslint-disable-next-line @typescript-eslint/unbound-method
  process.kill = new Proxy(process.kill, {
    apply(kill, self, args: unknown[]): unknown {
      listener(false);
      return Reflect.apply(kill, self, args);
    },
  });
}
