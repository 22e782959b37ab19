import { html } from 'lit';
import { cssVars } from './css-vars.ts';
import { icon, iconButton } from './icons.ts';
import { stateMessage } from './states.ts';

/** A lazy file that has templates is handed this, and imports only its type, to bring no second Lit. */
export const kit = { html, cssVars, icon, iconButton, stateMessage };

export type Kit = typeof kit;
