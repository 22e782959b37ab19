// The build puts the scripts that reports do without in this file's place. See scripts/build/viewer-kit.ts.
import { fromBuild } from '../report/from-build.ts';
import type { PackedScripts } from '../report/kit.ts';

export async function load(): Promise<PackedScripts> {
  return (await fromBuild<{ load: typeof load }>('viewer-extras')).load();
}
