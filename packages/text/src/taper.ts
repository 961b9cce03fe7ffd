/** Up to this many times the limit, a text loses only what is past the limit. */
const PLATEAU = 1.5;

/**
 * How much to show of a text that arrives whole up to `whole` characters. A text a little longer may have been wanted
 * just as much, so it keeps that length. One many times longer will not be read through, and falls smoothly to `least`.
 */
export function taper(length: number, whole: number, least: number): number {
  const share = length <= whole * PLATEAU ? 1 : ((whole * PLATEAU) / length) ** 2;
  return Math.max(least, Math.floor(whole * share));
}
