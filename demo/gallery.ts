import { create } from './dom.ts';
import { gallery, linkTo, urlOf, type Example } from './examples.ts';

function describe(example: Example | undefined): (Node | string)[] {
  if (example === undefined) return [create('strong', {}, 'Your own log'), 'Its format is detected from its content.'];
  const download = create('a', { href: urlOf(example), download: example.file }, 'Download the log');
  return [create('strong', {}, example.name), `${example.story}.`, download];
}

/** Fills the gallery with a link to each example. Returns a function that marks and describes the one on show. */
export function drawGallery(place: HTMLElement, story: HTMLElement): (current: Example | undefined) => void {
  const links = new Map<Example, HTMLElement>();
  for (const [family, examples] of Object.entries(gallery)) {
    const items = examples.map((example) => {
      const link = create('a', { href: linkTo(example), title: example.story }, example.name);
      links.set(example, link);
      return create('li', {}, link);
    });
    place.append(create('h2', {}, family), create('ul', { ariaLabel: family }, ...items));
  }
  return (current) => {
    for (const [example, link] of links) link.ariaCurrent = example === current ? 'true' : null;
    story.replaceChildren(...describe(current));
    // On a phone the gallery is one line that scrolls.
    const link = current && links.get(current);
    if (link) place.scrollLeft = link.offsetLeft - (place.clientWidth - link.offsetWidth) / 2;
  };
}
