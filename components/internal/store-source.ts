import { html } from 'lit';
import type { Source } from '../../src/sources/source.ts';
import type { RunStore, StoreDescription } from '../../src/sources/stores/store.ts';
import { cssVars } from './css-vars.ts';
import { icon, iconButton } from './icons.ts';
import { stateMessage } from './states.ts';
import type { Browsing } from './stored/index.ts';

const kit = { html, cssVars, icon, iconButton, stateMessage };

export function storeSource(store: RunStore | StoreDescription, browsing: Omit<Browsing, 'kit'>): Source {
  return {
    label: 'the store',
    live: false,
    read: async (_sink, signal) => (await import('./stored/index.ts')).browse(store, { ...browsing, kit }, signal),
  };
}
