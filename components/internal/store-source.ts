import type { Source } from '../../src/sources/source.ts';
import type { RunStore, StoreDescription } from '../../src/sources/stores/store.ts';
import { kit } from './kit.ts';
import type { Browsing } from './stored/index.ts';

export function storeSource(store: RunStore | StoreDescription, browsing: Omit<Browsing, 'kit'>): Source {
  return {
    label: 'the store',
    live: false,
    read: async (_sink, signal) => (await import('./stored/index.ts')).browse(store, { ...browsing, kit }, signal),
  };
}
