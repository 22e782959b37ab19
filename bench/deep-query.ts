/** In the browser: the first match, looking through shadow roots. */
export function find<Found extends Element>(selector: string, root: ParentNode = document): Found | undefined {
  const own = root.querySelector<Found>(selector);
  if (own !== null) return own;
  for (const { shadowRoot } of [root as Element, ...root.querySelectorAll('*')]) {
    const inner = shadowRoot && find<Found>(selector, shadowRoot);
    if (inner) return inner;
  }
  return undefined;
}
