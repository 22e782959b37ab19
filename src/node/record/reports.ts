import { join } from 'node:path';
import { findings, type Finding } from '../../analysis/findings/index.ts';
import { blackbox } from '../../formats/blackbox/index.ts';
import { messageOf } from '../../model/error.ts';
import type { EventKey } from '../../model/events.ts';
import type { Run, Trace } from '../../model/trace.ts';
import { TraceReader } from '../../read-trace.ts';
import { toHtml } from '../../report/html.ts';
import { toPullRequest } from '../../report/pull-request.ts';
import { writeOutput } from '../cli/output.ts';
import type { SessionLog } from './session-log.ts';

export const REPORT = 'blackbox-report.html';
const COMMENT = 'blackbox-pr-comment.md';
export const ARTIFACTS = ['blackbox.jsonl', REPORT, COMMENT];

const READ_SIZE = 1 << 20;

function timestampOf(run: Run | undefined, key: EventKey | undefined): string | undefined {
  const time = run?.events[key ?? -1]?.time;
  return run?.origin === undefined || time === undefined ? undefined : new Date(run.origin + time).toISOString();
}

/** What is made from the log once the command has ended. It reads the log back, so it holds nothing unmasked. */
export class Reports {
  /** Those of the reports. Some rules wait for the session's end, so the log itself may list fewer. */
  findings: Finding[] = [];
  readonly #log: SessionLog;
  readonly #reader = new TraceReader({ formats: [blackbox], format: blackbox.id });
  #readTo = 0;
  #hasGap = false;

  constructor(log: SessionLog) {
    this.#log = log;
  }

  /** Appends what the rules find, for tools that read the log and have no rules. */
  writeFindings(): void {
    this.#catchUp();
    const trace = this.#reader.flush();
    const found = findings(trace, { redact: this.#log.redactor ?? false });
    for (const { rule, severity, message, evidence, events } of found)
      this.#log.write('RiskyAction', {
        rule,
        severity,
        timestamp: timestampOf(trace.runs[0], events[0]),
        description: message || rule,
        evidence: evidence || message || rule,
      });
  }

  /** Writes both reports, and returns why any could not be written. */
  async write(): Promise<string[]> {
    const options = { redact: this.#log.redactor ?? false };
    const writers: [name: string, render: (trace: Trace) => Promise<string> | string][] = [
      [COMMENT, (trace) => toPullRequest(trace, options)],
      [REPORT, (trace) => toHtml(trace, options)],
    ];
    this.#catchUp();
    const trace = this.#reader.end();
    this.findings = findings(trace, options);
    const problems: string[] = [];
    for (const [name, render] of writers) {
      try {
        await writeOutput([await render(trace)], join(this.#log.folder, name));
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    return problems;
  }

  #catchUp(): void {
    const { excerpt, file, id } = this.#log;
    for (const { start, end } of excerpt.ranges) {
      if (start > this.#readTo && !this.#hasGap) {
        this.#hasGap = true;
        const size = Math.ceil(excerpt.omitted / 1e6);
        const text = `This report leaves out ${size} MB of output from here on. blackbox.jsonl has all of it.`;
        this.#reader.add({ sessionId: id, type: 'AgentMessage', payload: { role: 'system', notice: true, text } });
      }
      for (let at = Math.max(start, this.#readTo); at < end; at += READ_SIZE)
        this.#reader.write(file.read(at, Math.min(end, at + READ_SIZE)));
      this.#readTo = Math.max(this.#readTo, end);
    }
  }
}
