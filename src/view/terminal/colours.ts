/** A number in the palette of 256, or red, green and blue. Undefined is the terminal's default. */
export type Colour = number | Rgb | undefined;
type Rgb = readonly number[];

/** CSS colours. Where one is absent, the element's own holds. */
export interface Paint {
  colour?: string;
  background?: string;
}

export interface Pen {
  colour: Colour;
  background: Colour;
  isDim: boolean;
  isInverse: boolean;
  /** Blocks make pictures out of their two colours, which must stay as they are. */
  isPicture: boolean;
}

export const channelsOf = (rgb: number): Rgb => [rgb >> 16, (rgb >> 8) & 255, rgb & 255];

/** On the element's own background, the named colours are the theme's, as they are in the other views. */
const THEMED = ['muted', 'error', 'success', 'warning', 'accent', 'assistant', 'tool', 'text'];
const NAMED = [
  0x1b1f27, 0xbe2431, 0x176f38, 0xe9bb5e, 0x2f54d6, 0x7440c4, 0x0a706c, 0xd5d9e0, 0x596273, 0xff8b90, 0x6ed492,
  0xffe58a, 0x8ea6ff, 0xc3a0f7, 0x5ccfc6, 0xffffff,
].map(channelsOf);
const BLACK = channelsOf(0);
const WHITE = channelsOf(0xffffff);
/** The theme's defaults: light, then dark. */
const SCHEMES = [
  { text: channelsOf(0x1b1f27), page: WHITE },
  { text: channelsOf(0xe6e8ee), page: channelsOf(0x13151b) },
];
/** What WCAG asks of text. */
const MIN_CONTRAST = 4.5;
const STEPS = 20;
const DIMMING = 0.35;

function rgbOf(colour: Colour): Rgb | undefined {
  if (typeof colour !== 'number') return colour;
  if (colour < 16) return NAMED[colour];
  if (colour >= 232) return BLACK.map(() => 8 + 10 * (colour - 232));
  return [36, 6, 1].map((unit) => Math.floor((colour - 16) / unit) % 6).map((level) => level && 55 + 40 * level);
}

function luminance(rgb: Rgb): number {
  const [red = 0, green = 0, blue = 0] = rgb.map((channel) =>
    channel <= 10 ? channel / 3294.6 : ((channel / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(left: Rgb, right: Rgb): number {
  const ratio = (luminance(left) + 0.05) / (luminance(right) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  return from.map((channel, index) => Math.round(channel + share * ((to[index] ?? 0) - channel)));
}

/** The colour, darkened or lightened only as far as it takes to be read. */
function legible(colour: Rgb, background: Rgb): Rgb {
  const far = contrast(BLACK, background) > contrast(WHITE, background) ? BLACK : WHITE;
  for (let step = 0; step < STEPS; step++) {
    const tried = mix(colour, far, step / STEPS);
    if (contrast(tried, background) >= MIN_CONTRAST) return tried;
  }
  return far;
}

function css(schemes: Rgb[]): string {
  const [light = '', dark = ''] = schemes.map((rgb) => `rgb(${rgb.join(' ')})`);
  return light === dark ? light : `light-dark(${light}, ${dark})`;
}

/** Programs choose their colours for one background, and the page may have the other. */
export function paintOf({ colour, background, isDim, isInverse, isPicture }: Pen): Paint {
  if (background === undefined && (colour === undefined || (typeof colour === 'number' && colour < 16))) {
    const name = colour === undefined ? 'text' : THEMED[colour % 8];
    const themed = `var(--_${isDim && name === 'text' ? 'muted' : name})`;
    if (isInverse) return { colour: 'var(--_background)', background: themed };
    return colour === undefined && !isDim ? {} : { colour: themed };
  }
  const isFilled = isInverse || background !== undefined;
  const pairs = SCHEMES.map(({ text, page }) => {
    const [first, second] = [rgbOf(colour) ?? text, rgbOf(background) ?? page];
    const [ink, paper] = isInverse ? [second, first] : [first, second];
    const wanted = isDim ? mix(ink, paper, DIMMING) : ink;
    return { ink: isPicture && isFilled ? wanted : legible(wanted, paper), paper };
  });
  return {
    colour: css(pairs.map(({ ink }) => ink)),
    background: isFilled ? css(pairs.map(({ paper }) => paper)) : undefined,
  };
}
