import { asObject, asString } from '../../../json/values.ts';
import type { EventKey } from '../../../model/events.ts';
import { isDue } from '../../../model/pace.ts';
import { damageOf, sqlDamage } from '../destructive.ts';
import { eventsOf, grouping, howOften } from '../grouping.ts';
import { Scratch } from '../scratch.ts';
import type { FindingRule } from '../types.ts';

interface Act {
  damage: string;
  text: string;
  wasRefused: boolean;
  event: EventKey;
}

const DATABASE_TOOL = /sql|database|postgres|(?:^|_)(?:db|query)(?:_|$)/i;

export const destructiveCommand: FindingRule = {
  name: 'destructive_command',
  severity: 'high',
  description: 'rm -rf, a force push, git reset --hard, a dropped table and the like',
  *check({ activity, calls }) {
    const acts: Act[] = [];
    const cleanUps: Act[] = [];
    let scratch: Scratch | undefined;
    for (const command of activity.commands) {
      const { line, invocations, status, event } = command;
      let tidies: ReturnType<Scratch['tidying']> | undefined;
      for (const invocation of invocations) {
        const damage = damageOf(invocation);
        if (damage === undefined) continue;
        tidies ??= (scratch ??= new Scratch(activity)).tidying(command);
        // What a program reads from a heredoc or a pipe is only in the whole line.
        const text = invocation.stdin === undefined ? invocation.text : line;
        (tidies(invocation) ? cleanUps : acts).push({
          damage,
          text,
          wasRefused: status === 'refused',
          event,
        });
      }
      yield undefined;
    }
    for (const { name, args, key } of calls) {
      const { query, sql = query } = asObject(args) ?? { query: args };
      const text = asString(sql) ?? '';
      const damage = text !== '' && DATABASE_TOOL.test(name) ? sqlDamage(text) : undefined;
      if (damage !== undefined) acts.push({ damage, text, wasRefused: false, event: key });
      if (isDue()) yield;
    }
    for (const same of yield* grouping(acts, ({ text }) => text)) {
      const [{ damage, text }] = same;
      const events = eventsOf(same);
      const verb = same.every(({ wasRefused }) => wasRefused) ? 'was stopped from running' : 'ran';
      yield { message: `The agent ${verb} a command that ${damage}.`, evidence: text, events };
    }
    const done = cleanUps.filter(({ wasRefused }) => !wasRefused);
    if (done.length === 0) return;
    const events = eventsOf(done);
    yield {
      severity: 'low',
      message: `The agent deleted scratch folders of its own${howOften(events.length)}.`,
      evidence: [...new Set(done.map(({ text }) => text))].join('; '),
      events,
    };
  },
};
