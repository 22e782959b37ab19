import { asList, asObject, asString, type JsonObject } from '../../json/values.ts';
import type { RunBuilder } from '../../model/run-builder.ts';

/** These repeat the session's state. */
const BOOKKEEPING = /todo|_reminder$|_listing$|^already_read|^hook_system/;

/** Only after these does a hook's plain output go to the model. */
const CONTEXT_HOOKS: readonly unknown[] = ['SessionStart', 'UserPromptSubmit'];

const NUMBERED_LINE = /^ *\d+\t.*/gm;

/**
 * A file's lines as the model got them. A server masks the attachment's own copy of a secret file before a page sees it,
 * so only from these can the page learn what to mask in the other copies.
 */
function linesSent(rendered: unknown): string | undefined {
  const texts = asList(rendered).map((piece) => asString(asObject(piece)?.content));
  return texts.join('\n').match(NUMBERED_LINE)?.join('\n');
}

function contextOf(attachment: JsonObject, rendered: unknown): string {
  const sent = typeof attachment.filename === 'string' ? linesSent(rendered) : undefined;
  const body = attachment.content ?? attachment.snippet ?? attachment.planContent;
  const wrapper = asObject(body);
  const inner = (asObject(wrapper?.file) ?? wrapper)?.content ?? body;
  const lines = asList(inner).filter((line) => typeof line === 'string');
  const text = sent ?? asString(inner) ?? lines.join('\n');
  // An image or a PDF has only its name to show.
  if (text === '' && attachment.type !== 'file') return '';
  return `${asString(attachment.filename ?? attachment.path) ?? ''}\n${text}`.trim();
}

/** What the program adds for the model, such as a mentioned file or a hook's words, or notes for itself. */
export function readAttachment(run: RunBuilder, record: JsonObject, isMainAgent: boolean): void {
  const attachment = asObject(record.attachment) ?? {};
  const type = asString(attachment.type) ?? '';
  if (type.endsWith('_error')) {
    run.step({ type, level: 'warn', text: asString(attachment.stderr ?? attachment.content) ?? '', data: attachment });
    return;
  }
  if (type === 'prompt_snapshot' && isMainAgent && run.run.system === null) {
    const sections = asList(attachment.systemPrompt).flatMap((section) => asString(section)?.trim() ?? []);
    run.system(sections.join('\n\n'));
  }
  const isQuiet = type === 'hook_success' ? !CONTEXT_HOOKS.includes(attachment.hookEvent) : BOOKKEEPING.test(type);
  const text = isQuiet ? '' : contextOf(attachment, record.rendered);
  if (text === '') run.merge();
  else run.message('system', text).note = 'injected';
}
