// Decides whether a call can be replayed, and with what.
import { asList, asObject } from '../../json/values.ts';
import { envOf, isConstructor, type SurveyedFunction } from '../instrument/survey.ts';
import { Overlaps } from './overlaps.ts';
import { closureOf, objectVariableOf, whyUnreachable } from './reach.ts';
import { BUILT_IN_CLASSES, type Outcome, type RecordedCall, type Variables } from './recorded-call.ts';
import { pathOf, type LoggedCall, type Recording } from './recording.ts';
import { Skip } from './skip.ts';
import type { Sources } from './sources.ts';
import { comparable, isTagged, LineValues, type Flaw, type Stored } from './stored.ts';

export type Plan = Omit<RecordedCall, 'root'>;

const isCut = ({ kind }: Flaw): boolean => kind === 'cut';
/** What may have changed without the trace showing it. */
const hidesState = ({ kind, label }: Flaw): boolean =>
  kind === 'opaque' && !/^(?:function|Symbol\(|getter$|Module$)/.test(label);
const variablesIn = ({ json }: LineValues): string[] => Object.keys(asObject(json.env) ?? {});

export class Planner {
  readonly #recording: Recording;
  readonly #sources: Sources;
  #overlaps: Overlaps | undefined;

  constructor(recording: Recording, sources: Sources) {
    this.#recording = recording;
    this.#sources = sources;
  }

  /** Throws a Skip if it cannot. */
  plan(call: LoggedCall): Plan {
    const { fnId, enter, exit } = call;
    if (enter === undefined || exit === undefined) throw new Skip('it did not finish');
    const file = pathOf(fnId);
    const target = this.#sources.functionOf(fnId);
    const unreachable = whyUnreachable(target);
    if (unreachable !== undefined) throw new Skip(unreachable);
    if (exit.json.steered) throw new Skip('its consumer stopped it early or sent it values');
    const descendants = this.#recording.descendantsOf(call);
    this.#checkEffects([call, ...descendants]);

    const [before, after] = [new LineValues(enter), new LineValues(exit)];
    const closure: Variables = {};
    for (const name of closureOf(target)) {
      if (!variablesIn(before).includes(name)) throw new Skip(`the value of ${name} was not recorded`);
      closure[name] = this.#input(before, ['env', name], name, file);
    }
    const params = asList(enter.json.params);
    const plan: Plan = {
      fnId,
      callId: String(enter.json.callId),
      file,
      function: target.key,
      isAsync: target.node.async || exit.json.awaited === true || undefined,
      modules: this.#moduleState([call, ...descendants]),
      closure,
      this: this.#input(before, ['thisArg'], 'this', file, objectVariableOf(target) !== undefined),
      args: asList(enter.json.args).map((_, index) =>
        this.#input(
          before,
          ['args', index],
          `the argument ${(params[index] as string | undefined) ?? index + 1}`,
          file,
        ),
      ),
      expected: this.#result(after, target),
    };
    if (isConstructor(target)) plan.subclass = this.#subclassOf(after.at(['outcome', 'value']), target, file);
    this.#expectState(plan, after);
    if (plan.isAsync) plan.seconds = Math.round(((call.end ?? 0) - (call.start ?? 0)) / 1e6);
    if (plan.isAsync || target.node.generator) this.#checkAlone(call, descendants, plan);
    return plan;
  }

  #checkEffects(calls: LoggedCall[]): void {
    for (const [index, { fnId, hasUnrecordedChildren }] of calls.entries()) {
      const surveyed = this.#sources.functionOf(fnId);
      const [effect] = surveyed.effects;
      const subject = index === 0 ? 'it' : `it calls ${surveyed.key}, which`;
      if (effect !== undefined) throw new Skip(`${subject} uses ${effect}`);
      if (hasUnrecordedChildren) throw new Skip('not all the calls that it made were recorded');
      // A closure made during the call is made again. One from before it has state that nothing can reach.
      const hidden = index > 0 && closureOf(surveyed).find((name) => this.#recording.wasChanged(pathOf(fnId), name));
      if (hidden && !calls.some((other) => this.#sources.functionOf(other.fnId) === surveyed.parent))
        throw new Skip(`${subject} keeps ${hidden} in a closure`);
    }
  }

  /** Each top-level variable as the first of the calls to use it found it. */
  #moduleState(calls: LoggedCall[]): Record<string, Variables> {
    const modules = new Map<string, Map<string, Stored>>();
    const seen = new Set<string>();
    let nextId = 1;
    for (const { fnId, enter } of calls) {
      const file = pathOf(fnId);
      const recorded = asObject(enter?.json.env) ?? {};
      const names = envOf(this.#sources.functionOf(fnId)).flatMap(({ name, isTopLevel }) =>
        isTopLevel && Object.hasOwn(recorded, name) && !seen.has(`${file}#${name}`) ? name : [],
      );
      if (enter === undefined || (names.length === 0 && nextId > 1)) continue;
      const values = new LineValues(enter, nextId);
      nextId += values.idCount + 1;
      for (const name of names) {
        seen.add(`${file}#${name}`);
        try {
          const value = this.#input(values, ['env', name], name, file);
          modules.set(file, (modules.get(file) ?? new Map<string, Stored>()).set(name, value));
        } catch (error) {
          // What never changed is right as the module makes it.
          const flaws: Flaw[] = [];
          values.at(['env', name], flaws);
          if (!(error instanceof Skip) || !this.#recording.isConstant(file, name) || flaws.some(hidesState))
            throw error;
        }
      }
    }
    return Object.fromEntries([...modules].map(([file, variables]) => [file, Object.fromEntries(variables)]));
  }

  /** `isLive` says that the program has the object too, with its functions and getters. */
  #input(values: LineValues, keys: (string | number)[], name: string, file: string, isLive = false): Stored {
    const flaws: Flaw[] = [];
    const stored = values.at(keys, flaws);
    for (const flaw of flaws) {
      const { kind, label, member } = flaw;
      if (kind === 'cut') throw new Skip(`${name} was too large to record whole`);
      if (kind === 'partial' && !isLive) throw new Skip(`${name} has properties that were not recorded`);
      if (kind === 'instance' && !BUILT_IN_CLASSES.has(label) && !this.#sources.hasClass(flaw.file ?? file, label))
        throw new Skip(`${name} holds an instance of ${label}, which is no top-level class of the traced files`);
      if (kind !== 'opaque' || isLive) continue;
      const field = member?.file && this.#sources.functionWithKey(member.file, `${member.class}.${member.key}`);
      const isArrowField = field && field.holder?.type === 'PropertyDefinition' && whyUnreachable(field) === undefined;
      if (!isArrowField) throw new Skip(`${name} holds what cannot be recorded: ${label}`);
    }
    return stored;
  }

  #result(after: LineValues, target: SurveyedFunction): Outcome {
    const flaws: Flaw[] = [];
    const outcome: Outcome = {};
    if (target.node.generator) {
      outcome.yields = comparable(after.at(['yields'], flaws));
      if (
        !Array.isArray(outcome.yields) ||
        flaws.some(({ path, kind, label }) => (path === 'yields' && kind === 'partial') || label === 'Promise')
      )
        throw new Skip('not all that it yields was recorded');
    }
    if (asObject(after.json.outcome)?.kind === 'throw')
      outcome.throws = comparable(after.at(['outcome', 'error'], flaws));
    else outcome.returns = comparable(after.at(['outcome', 'value'], flaws));
    if (flaws.some(isCut)) throw new Skip('its result was too large to record whole');
    if (flaws.some(({ path, label }) => path === 'outcome.value' && label === 'Promise'))
      throw new Skip('it returns a promise that its caller did not wait for at once');
    return outcome;
  }

  #subclassOf(made: Stored, { owner }: SurveyedFunction, file: string): RecordedCall['subclass'] {
    if (!isTagged(made) || !made.class || (made.class === owner?.name && (made.file ?? file) === file))
      return undefined;
    if (made.file !== undefined && this.#sources.hasClass(made.file, made.class))
      return { name: made.class, file: made.file };
    throw new Skip(`it builds an instance of ${made.class}, which is no top-level class of the traced files`);
  }

  /** What was put in place is also checked afterwards, which is all that a function without a result can be held to. */
  #expectState(plan: Plan, after: LineValues): void {
    const whole = (keys: string[]): Stored | undefined => {
      const flaws: Flaw[] = [];
      const stored = comparable(after.at(keys, flaws));
      return flaws.some(isCut) ? undefined : stored;
    };
    const self = 'thisArg' in after.json ? whole(['thisArg']) : undefined;
    if (self !== undefined) plan.expected.this = self;
    const restored = { ...plan.modules[plan.file], ...plan.closure };
    const entries = variablesIn(after).flatMap((name): [string, Stored][] => {
      const value = Object.hasOwn(restored, name) ? whole(['env', name]) : undefined;
      return value === undefined ? [] : [[name, value]];
    });
    if (entries.length > 0) plan.expected.env = Object.fromEntries(entries);
  }

  #checkAlone(call: LoggedCall, descendants: LoggedCall[], plan: Plan): void {
    const hasChangedThis =
      plan.expected.this !== undefined && JSON.stringify(comparable(plan.this)) !== JSON.stringify(plan.expected.this);
    const isShared = ({ fnId, changed }: LoggedCall): boolean => {
      const local = fnId === call.fnId ? [] : closureOf(this.#sources.functionOf(fnId));
      return changed.some((name) => !local.includes(name));
    };
    // A promise made by hand, and not for a timer, may be one that another call resolves.
    const isDeferred = ({ fnId }: LoggedCall): boolean => {
      const { label, hasTimer } = this.#sources.functionOf(fnId);
      return label === 'Promise callback' && !hasTimer;
    };
    if (!hasChangedThis && ![call, ...descendants].some(isShared) && !descendants.some(isDeferred)) return;
    if ((this.#overlaps ??= new Overlaps(this.#recording)).has(call, descendants))
      throw new Skip('other calls ran while it waited, and may have changed the state that it uses');
  }
}
