import { TraceError } from '../model/error.ts';

/** In a checkout that is run from its sources, a module of src/lazy/ that only the build can make. */
export async function fromBuild<Module>(name: string): Promise<Module> {
  const path = `../../dist/src/lazy/${name}.js`;
  try {
    return (await import(/* @vite-ignore */ path)) as Module;
  } catch (cause) {
    throw new TraceError('The viewer has not been built yet. Run "npm run build".', { cause });
  }
}
