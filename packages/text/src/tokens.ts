// A tokenizer first splits text into words, numbers, punctuation and white space, and no token crosses a split. The
// estimate splits it the same way and prices each run by its shape. The rates were fitted to o200k on real text.
import * as characters from "./characters.ts";

// A loader that runs the source reads an import through a getter, which is too slow for every character.
const { costs, KIND, kinds } = characters;

/** A word of up to this many letters is one token in most languages. */
const SHORT_WORD = 4;
/** Few words are longer than this, so the letters past it are taken for random ones. */
const LONG_WORD = 16;
/** Numbers are split into groups of this many digits. */
const DIGITS_PER_TOKEN = 3;
/** A run of spaces takes another token after about this many, and a run of tabs or line breaks sooner. */
const BLANKS_PER_TOKEN = { spaces: 80, others: 16 };

/** In tokens. */
const RATE = {
  /** A word that starts in another script, before the cost of its letters. */
  otherWord: 0.34,
  /** Each letter past `SHORT_WORD`, in a line that is as unlike English as Finnish is. In English it is free. */
  foreignLetter: 0.33,
  /** Each letter past `LONG_WORD`. */
  randomLetter: 0.37,
  /** A letter that repeats the two before it, as in padding. */
  repeatedLetter: 0.25,
  /** Each capital after a word's first. */
  capital: 0.14,
  /** Each consonant after two others. Abbreviations and random strings have many. */
  cluster: 0.43,
  /** Several capitals and then small letters, which is common in base64. */
  mixedCase: 1.73,
  /** A single punctuation mark that leads a word, as in `.length`, and often shares its token. */
  leadingMark: 0.24,
  /** Each mark after the first two of a run. */
  mark: 0.26,
  /** A mark that repeats the one before it, as in a rule of dashes. */
  repeatedMark: 0.04,
  /** The same for a character that draws boxes and bars. */
  repeatedLine: 0.1,
};

/**
 * The vocabulary has whole English words, and only parts of words in most other languages. With no vocabulary to ask,
 * spelling tells them apart: these weights, summed over a line and divided by its letters, give how foreign it is.
 */
const FOREIGN = {
  /** j, k and z, which English seldom uses. */
  rareLetter: 9.5,
  /** a, i and u, which most languages use more than English does. */
  vowel: 0.37,
  /** A word that ends in one of those vowels. */
  finalVowel: 4.7,
  /** A Latin letter with an accent, for each token that the letter itself costs. */
  accent: 13,
  /** The score up to which a line counts as plain English. */
  english: 0.11,
};

const LAST_LATIN = 0x24f;
const BOX_DRAWING = { first: 0x2500, last: 0x2588 };
const SPACE = 0x20;

/** A set of ASCII letters in either case, as a bit for each. Test it with `has`. */
const setOf = (letters: string): number => [...letters].reduce((set, one) => set | (1 << (one.charCodeAt(0) & 31)), 0);
const has = (set: number, code: number): boolean => (set & (1 << (code & 31))) !== 0;
const VOWELS = setOf("aeiouy");
const FOREIGN_VOWELS = setOf("aiu");
const RARE_LETTERS = setOf("jkz");

/** The sum so far, and what is known of the current line's Latin words. */
interface Tally {
  tokens: number;
  letters: number;
  /** The letters past `SHORT_WORD` in each word. They are priced at the end of the line. */
  lateLetters: number;
  foreign: number;
}

const kindAt = (text: string, at: number): number =>
  at >= 0 && at < text.length ? (kinds[text.charCodeAt(at)] as number) : KIND.end;
const isLetter = (kind: number): boolean => kind === KIND.lower || kind === KIND.upper || kind === KIND.letter;

function endOfRun(text: string, start: number, kind: number): number {
  let end = start + 1;
  while (kindAt(text, end) === kind) end++;
  return end;
}

// Each reader adds the run at `start` to the tally, and returns the index after it.

/** A capital after a small letter starts a new word, as in camelCase. */
function readWord(text: string, start: number, tally: Tally): number {
  let end = start;
  let tokens = 0;
  let capitals = 0;
  let consonants = 0;
  let repeats = 0;
  let foreign = 0;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    const kind = kinds[code];
    if (kind === KIND.letter) {
      if (code > LAST_LATIN && !isVietnamese(code)) break;
      tokens += costs[code] as number;
      foreign += (costs[code] as number) * FOREIGN.accent;
      consonants = 0;
      continue;
    }
    if (end - start > 1 && code === text.charCodeAt(end - 1) && code === text.charCodeAt(end - 2)) {
      repeats++;
      continue;
    }
    if (kind === KIND.upper && end - start - repeats === capitals) capitals++;
    else if (kind !== KIND.lower) break;
    consonants = has(VOWELS, code) ? 0 : consonants + 1;
    if (consonants > 2) tokens += RATE.cluster;
    if (has(RARE_LETTERS, code)) foreign += FOREIGN.rareLetter;
    if (has(FOREIGN_VOWELS, code)) foreign += FOREIGN.vowel;
  }
  const length = end - start - repeats;
  const last = text.charCodeAt(end - 1);
  if (length > 2 && last < 0x80 && has(FOREIGN_VOWELS, last)) foreign += FOREIGN.finalVowel;
  if (capitals > 1) tokens += (capitals - 1) * RATE.capital + (length > capitals ? RATE.mixedCase : 0);
  if (length > LONG_WORD) tokens += (length - LONG_WORD) * RATE.randomLetter;
  if (length > SHORT_WORD) tally.lateLetters += Math.min(length, LONG_WORD) - SHORT_WORD;
  tally.tokens += 1 + tokens + repeats * RATE.repeatedLetter;
  tally.letters += length;
  tally.foreign += foreign;
  return end;
}

const isVietnamese = (code: number): boolean => code >= 0x1ea0 && code <= 0x1eff;

function readOtherWord(text: string, start: number, tally: Tally): number {
  let end = start;
  let tokens = RATE.otherWord;
  for (; kindAt(text, end) === KIND.letter; end++) tokens += costs[text.charCodeAt(end)] as number;
  tally.tokens += Math.max(1, tokens);
  return end;
}

function readNumber(text: string, start: number, tally: Tally): number {
  const end = endOfRun(text, start, KIND.digit);
  tally.tokens += Math.ceil((end - start) / DIGITS_PER_TOKEN);
  return end;
}

function readPunctuation(text: string, start: number, tally: Tally): number {
  const end = endOfRun(text, start, KIND.punctuation);
  if (end === start + 1 && isLetter(kindAt(text, end)) && text.charCodeAt(start - 1) !== SPACE) {
    tally.tokens += RATE.leadingMark;
    return end;
  }
  tally.tokens += 1;
  for (let at = start + 2; at < end; at++)
    tally.tokens += text.charCodeAt(at) === text.charCodeAt(at - 1) ? RATE.repeatedMark : RATE.mark;
  return end;
}

/** The last space joins the token after it, unless that is a number. Spaces at the end of a line join the line break. */
function readSpaces(text: string, start: number, tally: Tally): number {
  const end = endOfRun(text, start, KIND.space);
  const next = kindAt(text, end);
  const isTab = text.charCodeAt(end - 1) !== SPACE;
  const perToken = isTab ? BLANKS_PER_TOKEN.others : BLANKS_PER_TOKEN.spaces;
  const groups = (end - start - 1) / perToken;
  tally.tokens += next === KIND.newline ? Math.floor(groups) : Math.ceil(groups);
  if (next === KIND.digit || next === KIND.end || (isTab && next === KIND.punctuation)) tally.tokens += 1;
  return end;
}

/** Line breaks join the punctuation before them. */
function readLineBreaks(text: string, start: number, tally: Tally): number {
  const end = endOfRun(text, start, KIND.newline);
  if (kindAt(text, start - 1) !== KIND.punctuation) tally.tokens += 1;
  tally.tokens += Math.floor((end - start) / BLANKS_PER_TOKEN.others);
  closeLine(tally);
  return end;
}

function readSymbol(text: string, start: number, tally: Tally): number {
  const code = text.charCodeAt(start);
  const continuesLine = code >= BOX_DRAWING.first && code <= BOX_DRAWING.last && code === text.charCodeAt(start - 1);
  tally.tokens += continuesLine ? RATE.repeatedLine : (costs[code] as number);
  return start + 1;
}

/** Each line is judged alone, so a text costs about the sum of its lines. */
function closeLine(tally: Tally): void {
  if (tally.lateLetters > 0) {
    const foreignness = Math.min(1, Math.max(0, tally.foreign / tally.letters - FOREIGN.english));
    tally.tokens += tally.lateLetters * foreignness * RATE.foreignLetter;
  }
  tally.letters = 0;
  tally.lateLetters = 0;
  tally.foreign = 0;
}

function readRun(text: string, start: number, tally: Tally): number {
  const code = text.charCodeAt(start);
  switch (kinds[code]) {
    case KIND.lower:
    case KIND.upper:
      return readWord(text, start, tally);
    case KIND.letter:
      return code <= LAST_LATIN || isVietnamese(code)
        ? readWord(text, start, tally)
        : readOtherWord(text, start, tally);
    case KIND.space:
      return readSpaces(text, start, tally);
    case KIND.punctuation:
      return readPunctuation(text, start, tally);
    case KIND.digit:
      return readNumber(text, start, tally);
    case KIND.newline:
      return readLineBreaks(text, start, tally);
    default:
      return readSymbol(text, start, tally);
  }
}

/** About as many tokens as o200k makes of the text: within a quarter for most prose, source and data. */
export function textTokens(text: string): number {
  const tally: Tally = { tokens: 0, letters: 0, lateLetters: 0, foreign: 0 };
  for (let at = 0; at < text.length; ) at = readRun(text, at, tally);
  closeLine(tally);
  return text === "" ? 0 : Math.max(1, Math.round(tally.tokens));
}

/** How many characters of this text make about `tokens`, at the text's own density. It may be more than the text has. */
export function charsForTokens(text: string, tokens: number): number {
  return Math.floor((Math.max(1, text.length) * Math.max(0, tokens)) / Math.max(1, textTokens(text)));
}
