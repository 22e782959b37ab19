import { html } from 'lit';
import { cssVars } from './css-vars.ts';
import { icon, iconButton } from './icons.ts';
import { stateMessage } from './states.ts';

/** A lazy file that has templates is handed this, and imports only its type, to bring no second Lit. */
export interface Kit {
  html: typeof html;
  cssVars: typeof cssVars;
  icon: typeof icon;
  iconButton: typeof iconButton;
  stateMessage: typeof stateMessage;
}

export const kit: Kit = { html, cssVars, icon, iconButton, stateMessage };
