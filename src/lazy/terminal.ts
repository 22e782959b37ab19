export { SCROLLBACK } from '../view/terminal/emulator.ts';
export { TerminalReplay } from '../view/terminal/terminal-replay.ts';
export { patternOf, rowOfOutput, rowsMatching } from '../view/terminal/find.ts';
