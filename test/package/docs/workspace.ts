import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { TestContext } from 'node:test';
import getPort from 'get-port';
import type { Browser } from 'playwright-core';
import { installedHosts, userProject } from '../installed.ts';
import { FILES, STAND_INS } from './files.ts';
import { startSite } from './site.ts';

/** Where the snippets of one section run. */
export interface Workspace {
  t: TestContext;
  browser: Browser;
  folder: string;
  env: NodeJS.ProcessEnv;
  /** The host and port at which the folder is served. */
  site: string;
  /** Stands for the default port of `traceglass serve`. */
  receiverPort: number;
  /** Puts our own addresses in place of those in a snippet. */
  localised(text: string): string;
  write(path: string, text: string, mode?: number): void;
}

export async function newWorkspace(t: TestContext, browser: Browser): Promise<Workspace> {
  const folder = userProject(FILES, installedHosts());
  const write = (path: string, text: string, mode?: number): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode });
  };
  for (const [name, script] of Object.entries(STAND_INS)) write(`bin/${name}`, `#!/bin/sh\n${script}\n`, 0o755);
  symlinkSync(resolve('node_modules/.bin/vitest'), join(folder, 'bin/vitest'));
  const env = {
    PATH: [join(folder, 'bin'), join(folder, 'node_modules/.bin'), process.env.PATH].join(delimiter),
    HOME: join(folder, 'home'),
    LANG: 'C.UTF-8',
    BROWSER: 'browser',
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
  };
  execFileSync('git', ['init', '--quiet'], { cwd: folder, env, stdio: 'pipe' });
  const site = await startSite(t, folder);
  const receiverPort = await getPort({ host: '127.0.0.1' });
  return {
    t,
    browser,
    folder,
    env,
    site,
    receiverPort,
    localised: (text) => text.replace(/localhost:\d+/g, site).replaceAll(':4318', `:${receiverPort}`),
    write,
  };
}
