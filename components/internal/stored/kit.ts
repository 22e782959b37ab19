import type { html } from 'lit';
import type { cssVars } from '../css-vars.ts';
import type { icon, iconButton } from '../icons.ts';
import type { stateMessage } from '../states.ts';

/** This folder is loaded on first use, as a script of its own. It is handed the page's Lit, to bring no second one. */
export interface Kit {
  html: typeof html;
  cssVars: typeof cssVars;
  icon: typeof icon;
  iconButton: typeof iconButton;
  stateMessage: typeof stateMessage;
}

export type Mask = (text: string) => string;
