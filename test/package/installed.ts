import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { installHosts } from '../../scripts/hosts/install.ts';
import { pack } from '../../scripts/hosts/npm.ts';
import { newProject, scratchFolder } from './support.ts';

/** Test files run one after another, each in a process of its own. The runner names a folder that outlives them. */
const shared = process.env.TRACEGLASS_TEST_FOLDER ?? scratchFolder();

/** The path that `make` returned in the first test file to ask for it. */
function madeOnce(name: string, make: (folder: string) => string): string {
  const folder = join(shared, name);
  const receipt = `${folder}.path`;
  if (!existsSync(receipt)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    writeFileSync(receipt, make(folder));
  }
  return readFileSync(receipt, 'utf8');
}

export const packedTarball = (): string => madeOnce('tarball', pack);

/** A project with the tarball and React, and nothing else. It is shared, so tests only read it. */
export const installedProject = (): string =>
  madeOnce('installed', (folder) => {
    const project = join(folder, 'project');
    newProject(project, ['--ignore-scripts', packedTarball(), 'react@19', 'react-dom@19']);
    return project;
  });

/** The project of `demo/hosts`, not yet built: the tarball with React, Vue, Vite, VitePress and TypeScript. */
export const installedHosts = (): string => madeOnce('hosts', (folder) => installHosts(folder, packedTarball()));

/** An ES module project of the test's own, with these files and the packages of `installed`. */
export function userProject(files: Record<string, string> = {}, installed = installedProject()): string {
  const project = scratchFolder();
  symlinkSync(join(installed, 'node_modules'), join(project, 'node_modules'), 'junction');
  for (const [path, text] of Object.entries({ 'package.json': '{ "private": true, "type": "module" }\n', ...files })) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  }
  return project;
}
