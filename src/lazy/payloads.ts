// What shows a tool's arguments as a diff, and its output in colour.
import Anser from 'anser';

export { changeOf, editOf } from '../view/edits.ts';

const NAMED_COLOUR = /^ansi-(?:bright-)?(red|green|yellow|blue|magenta|cyan|black)$/;

/** Terminal output in stretches, each with the names of its colour and decorations. */
export function styledStretches(text: string): { content: string; styles: string[] }[] {
  return Anser.ansiToJson(text, { use_classes: true, remove_empty: true }).map(({ content, fg, bg, decorations }) => {
    const colour = NAMED_COLOUR.exec(bg)?.[1] ?? NAMED_COLOUR.exec(fg)?.[1];
    return { content, styles: colour === undefined ? decorations : [colour, ...decorations] };
  });
}
