import { asList, asObject, asString, type JsonObject } from '../../json/values.ts';
import type { RunBuilder } from '../../model/run-builder.ts';

/** These repeat the session's state. */
const BOOKKEEPING = /todo|_reminder$|_listing$|^already_read|^hook_system/;

/** Only after these does a hook's plain output go to the model. */
const CONTEXT_HOOKS: readonly unknown[] = ['SessionStart', 'UserPromptSubmit'];

function contextOf(attachment: JsonObject): string {
  const body = attachment.content ?? attachment.snippet ?? attachment.planContent;
  const wrapper = asObject(body);
  const inner = (asObject(wrapper?.file) ?? wrapper)?.content ?? body;
  const lines = asList(inner).filter((line) => typeof line === 'string');
  const text = asString(inner) ?? lines.join('\n');
  // An image or a PDF has only its name to show.
  if (text === '' && attachment.type !== 'file') return '';
  return `${asString(attachment.filename ?? attachment.path) ?? ''}\n${text}`.trim();
}

/** What the program adds for the model, such as a mentioned file or a hook's words, or notes for itself. */
export function readAttachment(run: RunBuilder, attachment: JsonObject, isMainAgent: boolean): void {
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
  const text = isQuiet ? '' : contextOf(attachment);
  if (text === '') run.merge();
  else run.message('system', text).note = 'injected';
}
