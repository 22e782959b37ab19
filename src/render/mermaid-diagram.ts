import { escapeLabel } from './mermaid-label.ts';

/** Mermaid refuses more than 50,000 characters. The rest is for the lines that open a diagram. */
const MAX_BODY_LENGTH = 49_500;
const INDENT = '    ';

export interface Participant {
  /** Never a name from the trace, which could be a keyword. */
  id: string;
  name: string;
  /** Lanes are drawn in rising order of this. */
  rank: number;
}

export const USER: Participant = { id: 'U', name: 'User', rank: -3 };
export const ASSISTANT: Participant = { id: 'A', name: 'Assistant', rank: -2 };
export const TOOLS: Participant = { id: 'T', name: 'Tools', rank: -1 };

export interface Statement {
  from: Participant;
  to: Participant;
  /** Mermaid's sign for the arrow. Without one, the statement is a note over both ends. */
  arrow?: string;
  label: string;
  /** Milliseconds from the start of its run. */
  time?: number;
}

function declaration({ id, name }: Participant): string {
  return `${INDENT}participant ${id} as ${escapeLabel(name)}`;
}

function sourceOf({ from, to, arrow, label }: Statement): string {
  const start = arrow === undefined ? `Note over ${from.id}${to === from ? '' : `,${to.id}`}` : from.id + arrow + to.id;
  return `${INDENT}${start}: ${escapeLabel(label)}`;
}

/** One sequence diagram, which takes statements until it is full. */
export class Diagram {
  readonly #participants = new Set<Participant>();
  readonly #lines: string[] = [];
  #length: number;

  /** `reserved` characters are kept free for what the caller puts in front. */
  constructor(reserved = 0) {
    this.#length = reserved;
  }

  /** Returns false, having added nothing, if the statement does not fit. */
  add(statement: Statement): boolean {
    const line = sourceOf(statement);
    const joining = [statement.from, statement.to].filter((participant) => !this.#participants.has(participant));
    const length = joining.reduce((sum, participant) => sum + declaration(participant).length + 1, line.length + 1);
    if (this.#lines.length > 0 && this.#length + length > MAX_BODY_LENGTH) return false;
    for (const participant of joining) this.#participants.add(participant);
    this.#lines.push(line);
    this.#length += length;
    return true;
  }

  source(comment?: string): string {
    const participants = new Set(this.#participants);
    if (participants.size === 0 || participants.has(ASSISTANT)) participants.add(USER).add(ASSISTANT);
    const declarations = [...participants].sort((a, b) => a.rank - b.rank).map(declaration);
    const comments = comment === undefined ? [] : [`${INDENT}%% ${comment}`];
    return ['sequenceDiagram', ...comments, ...declarations, ...this.#lines].join('\n');
  }
}
