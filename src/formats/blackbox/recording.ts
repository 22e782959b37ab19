import { tryParseJson } from '../../json/parse.ts';
import { asId, asList, asNumber, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { nameFromPrompt } from '../../model/run-name.ts';
import { parseTime } from '../../model/time.ts';
import { AgentEvents } from './agent-events.ts';
import { commandLine } from './command-line.ts';
import { Commands, testNote, words } from './commands.ts';
import { AUDIT } from './placeholders.ts';
import { Snapshots } from './snapshots.ts';
import { Terminal } from './terminal.ts';

function describeAudit(entries: unknown[]): string {
  const counts = entries.filter(isObject).map(({ ruleId, count }) => words(count, '×', ruleId));
  return counts.length === 0 ? 'Nothing needed masking' : `Masked ${counts.join(', ')}`;
}

/** The events of one session. */
export class Recording {
  readonly #run: RunBuilder;
  readonly #snapshots = new Snapshots();
  readonly #commands: Commands;
  readonly #terminal: Terminal;
  readonly #agent: AgentEvents;

  constructor(run: RunBuilder) {
    this.#run = run;
    this.#commands = new Commands(run);
    this.#terminal = new Terminal(run);
    this.#agent = new AgentEvents(run);
  }

  get isDropped(): boolean | undefined {
    return this.#run.isDropped;
  }

  read(record: JsonObject, type: string, payload: JsonObject): void {
    const run = this.#run;
    const time = parseTime(record.ts);
    run.begin(record, time, asString(asObject(payload.event)?.actor));
    // A command or test run that is spelled out for other tools, and that the agent's call or result already shows.
    const whole = this.#agent.get(payload.partOf);
    if (whole !== undefined && type === 'TestRun') whole.note = testNote(payload);
    if (whole !== undefined) return run.merge(whole);
    switch (type) {
      case 'SessionStart':
        run.run.meta = payload;
        this.#commands.launchLine = commandLine(asList(payload.command));
        run.title(nameFromPrompt(this.#commands.launchLine));
        // An agent's last answer does not end the session.
        run.unfinished(true);
        return run.mergeIntoNext();
      case 'CommandRun':
        return this.#commands.started(record.id, payload);
      case 'CommandOutput':
        return this.#terminal.read(payload, time);
      case 'FileSnapshot':
        return this.#snapshots.read(run, payload, this.#isOurs);
      case 'TestRun':
        return this.#commands.tested(payload);
      case 'AgentMessage':
        return this.#readMessage(record.id, payload);
      case 'DependencyChange': {
        const versions = [payload.beforeVersion, payload.afterVersion].map(asId).filter(Boolean).join(' → ');
        const text = words(payload.change, payload.packageName, versions);
        return void run.step({ type: 'dependency', text, data: payload });
      }
      case 'RiskyAction': {
        // These are what the rules find again in the other events.
        if (this.#isOurs) return run.mergeIntoNext();
        const text = words(payload.description);
        return void run.step({ type: 'risk', level: 'warn', category: asString(payload.rule), text, data: payload });
      }
      case 'ErrorEvent': {
        const text = words(payload.message);
        return void run.step({ type: 'error', category: asString(payload.name), text, data: payload }, true);
      }
      case 'SessionEnd':
        return this.#readEnd(payload);
      default:
        run.unknown(type, record);
    }
  }

  get #isOurs(): boolean {
    return this.#run.run.meta?.recorder !== undefined;
  }

  #readMessage(id: unknown, { role, event, amends, notice, text: said }: JsonObject): void {
    const run = this.#run;
    const text = asString(said) ?? '';
    const audit = role === 'system' && text.startsWith(AUDIT) ? tryParseJson(text.slice(AUDIT.length)) : undefined;
    if (isObject(event)) {
      this.#terminal.showsAgent();
      this.#agent.read(id, text, event);
    } else if (isObject(amends)) this.#agent.amend(amends);
    else if (notice === true) run.step({ type: 'notice', level: 'warn', text, data: undefined });
    else if (isList(audit)) run.step({ type: 'redaction', text: describeAudit(audit), data: audit });
    else if (role === 'user') run.message(role, text);
    else if (role === 'agent') run.message('assistant', text);
    else if (role === 'tool') run.message('system', text).note = 'from a tool';
    else run.message('system', text);
  }

  /** The terminal library gives signal "0" for none, and exit code 0 for a process that was killed. */
  #readEnd({ exitCode, signal, durationMs }: JsonObject): void {
    const code = asNumber(exitCode);
    const killedBy = asId(signal) === '0' ? undefined : asId(signal);
    const failed = killedBy !== undefined || Boolean(code);
    this.#commands.ended(killedBy ? `Stopped by signal ${killedBy}` : `Exit code ${code ?? 'not recorded'}`, failed);
    this.#run.outcome(failed ? 'error' : code === 0 ? 'success' : 'incomplete', asNumber(durationMs));
  }
}
