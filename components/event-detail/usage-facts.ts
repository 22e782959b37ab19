import type { Usage } from '../../src/model/usage.ts';
import { formatInteger } from '../../src/view/quantities.ts';

function withShares(total: number, shares: Record<string, number>): string {
  const named = Object.entries(shares).filter(([, count]) => count > 0);
  const list = named.map(([name, count]) => `${formatInteger(count)} ${name}`).join(', ');
  return list === '' ? formatInteger(total) : `${formatInteger(total)}\n(${list})`;
}

export function usageFacts(usage: Usage | undefined): Record<string, string> {
  if (usage === undefined) return {};
  return {
    'Input tokens': withShares(usage.input, { 'from cache': usage.cachedInput, 'to cache': usage.cacheWrite }),
    'Output tokens': withShares(usage.output, { reasoning: usage.reasoning }),
  };
}
