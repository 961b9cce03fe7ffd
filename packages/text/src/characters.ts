// What the token estimate knows of each UTF-16 code unit. The rates were fitted to o200k on real text.

/** `letter` is any letter but those of ASCII, and `symbol` is anything else outside ASCII. */
export const KIND = {
  end: 0,
  lower: 1,
  upper: 2,
  letter: 3,
  digit: 4,
  space: 5,
  newline: 6,
  punctuation: 7,
  symbol: 8,
};

type Range = [first: number, last: number, tokens: number];

/** The tokens that a letter adds to its word. A later range overrides an earlier one. */
const LETTERS: Record<string, Range> = {
  westernAccents: [0xc0, 0xff, 0.36],
  otherLatin: [0x100, 0x24f, 0.53],
  vietnameseHorns: [0x1a0, 0x1b0, 0.08],
  vietnameseTones: [0x1ea0, 0x1eff, 0],
  greek: [0x370, 0x3ff, 0.34],
  // Russian is the cheapest language in Cyrillic. A letter that it lacks or seldom uses pays for the dearer words around it.
  cyrillic: [0x400, 0x4ff, 2],
  russianCapitals: [0x410, 0x42f, 0.8],
  russian: [0x430, 0x44f, 0.19],
  russianYo: [0x451, 0x451, 0.5],
  hardSign: [0x44a, 0x44a, 3],
  centralAsianCyrillic: [0x492, 0x4ff, 0.16],
  armenian: [0x531, 0x587, 0.3],
  hebrew: [0x5d0, 0x5f4, 0.37],
  arabic: [0x620, 0x64a, 0.27],
  persianAndUrdu: [0x671, 0x6d3, 0.18],
  devanagari: [0x900, 0x97f, 0.33],
  bengali: [0x980, 0x9ff, 0.37],
  gurmukhi: [0xa00, 0xa7f, 0.58],
  gujarati: [0xa80, 0xaff, 0.37],
  odia: [0xb00, 0xb7f, 1.11],
  tamil: [0xb80, 0xbff, 0.3],
  teluguAndKannada: [0xc00, 0xcff, 0.42],
  malayalam: [0xd00, 0xd7f, 0.33],
  sinhala: [0xd80, 0xdff, 0.54],
  thai: [0xe00, 0xe7f, 0.4],
  myanmar: [0x1000, 0x109f, 0.56],
  georgian: [0x10d0, 0x10ff, 0.33],
  khmer: [0x1780, 0x17ff, 0.52],
  kana: [0x3041, 0x30ff, 0.61],
  han: [0x4e00, 0x9fff, 0.71],
  // Unicode orders Han by radical. These two are common, and their forms tell traditional text from the cheaper simplified.
  traditionalSilk: [0x7cf8, 0x7e9f, 3.6],
  traditionalSpeech: [0x8a00, 0x8b9f, 4.6],
  simplifiedSilk: [0x7ea0, 0x7f35, 0.29],
  simplifiedSpeech: [0x8ba0, 0x8c36, 0.2],
  hangul: [0xac00, 0xd7a3, 0.62],
};

/** The tokens of a character that stands alone. A later range overrides an earlier one. */
const SYMBOLS: Record<string, Range> = {
  controls: [0x0, 0x8, 1],
  moreControls: [0xe, 0x1f, 1],
  latinSigns: [0xa0, 0xbf, 1],
  combiningAccents: [0x300, 0x36f, 1],
  hebrewPoints: [0x591, 0x5c7, 1],
  arabicSigns: [0x60c, 0x61f, 1],
  arabicVowelsAndDigits: [0x64b, 0x670, 1],
  urduStopAndPersianDigits: [0x6d4, 0x6f9, 1],
  dashesAndQuotes: [0x2000, 0x206f, 1],
  zeroWidthSpace: [0x200b, 0x200b, 0.4],
  arrowsMathsAndDingbats: [0x2070, 0x27bf, 1.5],
  cjkPunctuation: [0x3000, 0x303f, 0.8],
  fullWidthForms: [0xff00, 0xff65, 0.8],
  variationSelectors: [0xfe00, 0xfe0f, 0.5],
  replacementCharacter: [0xfffd, 0xfffd, 1],
  // The first half of a surrogate pair says which block the character is in, so it carries the whole cost.
  rarePlanes: [0xd800, 0xdbff, 4],
  emoji: [0xd83c, 0xd83e, 2.1],
  secondHalves: [0xdc00, 0xdfff, 0],
};

export const kinds: Uint8Array = new Uint8Array(0x10000).fill(KIND.symbol);
/** A character that is not listed costs as much as it can, which is a token for each of its bytes in UTF-8. */
export const costs: Float32Array = new Float32Array(0x10000).fill(3).fill(2, 0, 0x800).fill(1, 0, 0x80);

function define(kind: number, [first, last, tokens]: Range): void {
  kinds.fill(kind, first, last + 1);
  costs.fill(tokens, first, last + 1);
}

for (const range of Object.values(LETTERS)) define(KIND.letter, range);
for (const range of Object.values(SYMBOLS)) define(KIND.symbol, range);
kinds.fill(KIND.punctuation, 0x21, 0x7f);
kinds.fill(KIND.digit, 0x30, 0x3a);
define(KIND.upper, [0x41, 0x5a, 0]);
define(KIND.lower, [0x61, 0x7a, 0]);
for (const character of " \t") kinds[character.charCodeAt(0)] = KIND.space;
for (const character of "\r\n") kinds[character.charCodeAt(0)] = KIND.newline;
