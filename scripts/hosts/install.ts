import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { npm, pack } from './npm.ts';

/** Copies the host examples into `folder` and installs the packed library for them. Returns their project's path. */
export function installHosts(folder: string, tarball = pack(folder)): string {
  for (const name of ['hosts', 'examples', 'icon.svg'])
    cpSync(join('demo', name), join(folder, name), { recursive: true });
  const project = join(folder, 'hosts');
  npm(project, ['install', '--include=dev', '--ignore-scripts', '--prefer-offline', tarball]);
  return project;
}
