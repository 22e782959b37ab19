export { SCROLLBACK } from '../view/terminal/emulator.ts';
export { TerminalReplay } from '../view/terminal/terminal-replay.ts';
export { Bookmark } from '../view/terminal/bookmark.ts';
