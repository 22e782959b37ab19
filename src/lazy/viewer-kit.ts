// The build puts the packed viewer in this file's place. See scripts/build/viewer-kit.ts.
import { fromBuild } from '../report/from-build.ts';
import type { ViewerKit } from '../report/kit.ts';

export async function load(): Promise<ViewerKit> {
  return (await fromBuild<{ load: typeof load }>('viewer-kit')).load();
}
