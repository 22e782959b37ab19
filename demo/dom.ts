export function byId<Type extends HTMLElement>(id: string): Type {
  const element = document.querySelector<Type>(`#${id}`);
  if (element === null) throw new Error(`The page has no #${id}`);
  return element;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
