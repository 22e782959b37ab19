import { isDue } from './pace.ts';
import { HOLDS, type SpanNode, type Spent } from './span-node.ts';
import { charge } from './span-totals.ts';
import type { Steps } from './steps.ts';
import type { Run } from './trace.ts';
import { addUsage, usageOf, type Usage } from './usage.ts';

/** Producers round a wrapper's cost and its children's apart. */
const COST_TOLERANCE = 1.001;

function usageBeyond(stated: Usage, below: Usage): Usage | undefined {
  const beyond = (field: keyof Usage): number => Math.max(0, stated[field] - below[field]);
  // Where either side gives only a total, nothing else can be compared.
  const isSplit = stated.input + stated.output === stated.total && below.input + below.output === below.total;
  const input = beyond('input');
  const output = beyond('output');
  const cachedInput = Math.min(input, beyond('cachedInput'));
  const cacheWrite = Math.min(input - cachedInput, beyond('cacheWrite'));
  const excess = isSplit
    ? usageOf({ input, cachedInput, cacheWrite, output, reasoning: Math.min(output, beyond('reasoning')) })
    : { ...usageOf(), total: beyond('total') };
  return excess.total > 0 ? excess : undefined;
}

function addSpent(sum: Required<Spent>, spent: Spent | undefined, sign: 1 | -1): void {
  if (spent?.usage !== undefined) addUsage(sum.usage, spent.usage, sign);
  sum.cost += sign * (spent?.cost ?? 0);
}

function unsummedIn({ sum, children, unsummed }: SpanNode): Iterable<SpanNode> {
  return (sum === undefined ? children : unsummed) ?? [];
}

/** Takes a span out of its parent's sum until it has been worked out again. */
function reopen(node: SpanNode): void {
  const { parent } = node;
  if (parent?.sum !== undefined) {
    if (node.summedInto === parent) addSpent(parent.sum, node.spent, -1);
    (parent.unsummed ??= new Set()).add(node);
  }
  node.spent = node.summedInto = undefined;
}

function sumOf(node: SpanNode): Required<Spent> {
  return (node.sum ??= { usage: usageOf(), cost: 0 });
}

/** Charges a span with its excess, once its children are summed. Returns the sum of it and them. */
function sumUp(run: Run, node: SpanNode): Spent {
  const { event, children, twin } = node;
  if (children === undefined) return { usage: event.usage, cost: event.cost };
  const sum = sumOf(node);
  node.unsummed = undefined;
  const usage = { ...sum.usage };
  const { cost } = sum;
  if (twin === undefined) {
    const { usage: stated, cost: price = 0 } = node;
    const share = stated && node.restates(HOLDS.usage) ? usageBeyond(stated, usage) : stated;
    const costShare = price > cost * COST_TOLERANCE ? price - cost : undefined;
    charge(run, node, share, node.restates(HOLDS.cost) ? costShare : node.cost);
  }
  if (event.usage !== undefined) addUsage(usage, event.usage);
  return { usage, cost: cost + (event.cost ?? 0) };
}

/** Counts what wrappers state beyond the spans inside them, which are the calls that recorded nothing themselves. */
export function* countExcess(run: Run, wrappers: readonly SpanNode[], changed: readonly SpanNode[]): Steps {
  const tops = [...wrappers];
  for (const start of wrappers.concat(changed))
    for (let node: SpanNode | undefined = start; node !== undefined; node = node.parent) {
      const wasSummed = node.spent !== undefined;
      if (!wasSummed && node !== start) break;
      if (wasSummed) tops.push(node);
      reopen(node);
      if (isDue()) yield;
    }
  for (const top of tops) {
    if (top.spent !== undefined) continue;
    const stale = [top];
    for (const node of stale)
      for (const child of unsummedIn(node)) {
        if (!child.spent) stale.push(child);
        if (isDue()) yield;
      }
    for (const node of stale.reverse()) {
      for (const child of unsummedIn(node)) {
        addSpent(sumOf(node), child.spent, 1);
        child.summedInto = node;
        if (isDue()) yield;
      }
      node.spent = sumUp(run, node);
      if (isDue()) yield;
    }
  }
}
