/** Every string at any depth. */
export function stringsIn(data: object): Set<string> {
  const strings = new Set<string>();
  const containers = new Set([data]);
  for (const container of containers) {
    for (const value of Object.values(container) as unknown[]) {
      if (typeof value === 'string') strings.add(value);
      else if (typeof value === 'object' && value !== null) containers.add(value);
    }
  }
  return strings;
}
