// Makes a recorded call again, and notes what comes of it.
import { asList } from '../../json/values.ts';
import { members, privateKey, type Bindings, type Callable, type Route } from './exposed.ts';
import { observe } from './observe.ts';
import type { Outcome, RecordedCall } from './recorded-call.ts';
import type { Stage } from './stage.ts';
import type { Stored } from './stored.ts';

interface Target {
  run: (args: unknown[]) => unknown;
  self?: unknown;
  closure?: Bindings;
}

function memberTarget(stage: Stage, call: RecordedCall, route: Extract<Route, { class: string }>): Target {
  const owner = stage.classNamed(route.class);
  if (route.kind === 'constructor') {
    // A subclass may have made the call, with `super()`.
    const newTarget = call.subclass ? stage.classNamed(call.subclass.name, call.subclass.file) : owner;
    return { run: (args) => Reflect.construct(owner, args, newTarget) };
  }
  const key = route.member.startsWith('#') ? privateKey(route.class + route.member) : route.member;
  const property = members.get(route.isStatic ? owner : (owner.prototype as object))?.[key] as Record<string, Callable>;
  const method = property[route.kind === 'method' ? 'value' : route.kind] as Callable;
  const self = stage.reviver.revive(call.this) ?? (route.isStatic ? owner : undefined);
  return { run: (args) => method.apply(self, args), self };
}

function targetOf(stage: Stage, call: RecordedCall): Target {
  const { functions, variables } = stage.moduleAt(call.file);
  const route = functions[call.function];
  if (route === undefined)
    throw new Error(`${call.file} no longer has a function ${call.function} that can be called.`);
  if ('class' in route) return memberTarget(stage, call, route);
  const { reviver } = stage;
  const values = route.closure.map((name) =>
    Object.hasOwn(call.closure, name) ? reviver.revive(call.closure[name] ?? null) : undefined,
  );
  const self = reviver.revive(call.this, variables[route.object ?? '']?.get());
  const [made, closure] = route.make.apply(self, values);
  return { run: (args) => made.apply(self, args), self, closure };
}

/** Takes one value more than was recorded, and no more, as a broken generator may be endless. */
async function drain(generator: Generator | AsyncGenerator, most: number, yields: Stored[]): Promise<unknown> {
  while (yields.length <= most) {
    const step = await generator.next();
    if (step.done) return step.value;
    yields.push(observe(step.value));
  }
  return undefined;
}

export async function perform(stage: Stage, call: RecordedCall): Promise<Outcome> {
  const { expected } = call;
  const { run, self, closure } = targetOf(stage, call);
  const args = call.args.map((argument) => stage.reviver.revive(argument));
  const outcome: Outcome = {};
  try {
    let result = run(args);
    if (expected.yields !== undefined)
      result = await drain(result as Generator, asList(expected.yields).length, (outcome.yields = []));
    else if (call.isAsync) result = await result;
    outcome.returns = observe(result);
  } catch (error) {
    outcome.throws = observe(error);
  }
  if (expected.this !== undefined) outcome.this = observe(self);
  if (expected.env === undefined) return outcome;
  const { variables } = stage.moduleAt(call.file);
  const entries = Object.entries(expected.env).map(([name, recorded]): [string, Stored] => {
    const binding = Object.hasOwn(call.closure, name) ? closure?.[name] : variables[name];
    // A variable that the code no longer has cannot be wrong.
    return [name, binding === undefined ? recorded : observe(binding.get())];
  });
  return { ...outcome, env: Object.fromEntries(entries) };
}
