// The words and forms in which any tool speaks of failure. Every package reads them from here, so that no two disagree.

export const ERROR_WORDS: readonly string[] = [
  ["error", "fatal", "panic", "fehler", "erreur", "errore", "erro", "fout", "błąd", "hata"],
  ["ошибка", "помилка", "エラー", "错误", "錯誤", "오류"],
].flat();

export const WARNING_WORDS: readonly string[] = [
  ["warning", "warn", "warnung", "avertissement", "attention", "aviso", "advertencia", "avviso", "ostrzeżenie"],
  ["предупреждение", "警告", "경고"],
].flat();

/** These say that something went wrong wherever they stand, also as a value in data. */
export const FAILURE_WORDS: readonly string[] = [
  ...ERROR_WORDS,
  ["errors", "fail", "fails", "failed", "failure", "failures", "failing", "panicked", "exception", "traceback"],
  ["critical", "aborted", "aborting", "crash", "crashed", "denied", "refused", "rejected", "corrupt", "corrupted"],
  ["deadlock", "timed out", "killed"],
  ["fehlern", "fehlgeschlagen", "erreurs", "échec", "échoué", "fallo", "falló", "falha", "falhou"],
  ["ошибки", "ошибку", "ошибкой", "не удалось", "失敗", "失败", "실패"],
].flat();

/** These hint at trouble in a log, but are ordinary words in a document. */
export const COMPLAINT_WORDS: readonly string[] = [
  ["cannot", "can't", "could not", "couldn't", "unable to", "not found", "no such", "invalid", "illegal"],
  ["unexpected", "undefined", "unresolved", "missing", "mismatch", "differ", "differs", "conflict", "violation"],
].flat();

/** What runners put before a test that failed. */
export const CROSS_MARKS = "✗✘✕✖×❌⨯";

const isLatin = (word: string): boolean => /\p{Script=Latin}/u.test(word);

/**
 * What may stand before and after a word. Inside a path, an option or a longer name it means nothing. In a log it must
 * also be part of a sentence, while in data it may be any value.
 */
const BOUNDS = {
  sentence: { before: /(?:^|[\s("'[])/, after: /(?:$|[\s:,!)\]]|\.(?!\w))/ },
  value: { before: /(?<![\w/.-])/, after: /(?![\w/-]|\.\w)/ },
};

/** Only Latin words are bounded, since other scripts may have no spaces between words. */
function anyWord(words: readonly string[], bounds: keyof typeof BOUNDS): string {
  const { before, after } = BOUNDS[bounds];
  const latin = words.filter(isLatin).join("|");
  const others = words.filter((word) => !isLatin(word));
  return [`${before.source}(?:${latin})${after.source}`, ...others].join("|");
}

const ERROR_WORD = ERROR_WORDS.join("|");
const WARNING_WORD = WARNING_WORDS.join("|");

/** A word for error as the label of a message, as in `error[E1]:`. */
export const ERROR: RegExp = new RegExp(
  `(?:^|[\\s\\[:(])(?:${ERROR_WORD})(?: ?\\[[\\w-]+\\]| [A-Z]+\\d+| ?\\(\\w+\\)|\\))? ?(?:[:：](?!:)|[\\]!])|^(?:${ERROR_WORD}) `,
  "i",
);
/** A level in capitals, the name of an exception, or a message of the system. */
export const LOUD_ERROR: RegExp =
  /(?:^|[\s[|"=])(?:ERROR|FATAL|CRITICAL|SEVERE|PANIC)(?:$|[\s[\]:|"])|(?:^|[\s(])(?:[\w$]+(?:\.|::))*(?:[A-Z]\w*)?(?:Error|Exception)(?: \[\w+\])?(?::(?!:)|$)|level"?[=:] ?"?(?:error|fatal)|Segmentation fault|core dumped|[Oo]ut of memory|command not found|sh: (?:\d+: )?\S+: not found$|: (?:No such file or directory|Permission denied|No space left on device|Address already in use)$|: (?:undefined reference to|multiple definition of) |[Aa]ssertion .*failed/;
/** An error that can be told without its line's start, for the middle of a long line. */
export const BURIED_ERROR: RegExp =
  /(?:Error|Exception|error|fatal|panic): |(?:ERROR|FATAL|FAILED)\b|"error": ?(?:"[^"]|\{ ?")|: ?"(?:error|failed|rejected)"/;

export const WARNING: RegExp = new RegExp(
  `(?:^|[\\s\\[:(])(?:${WARNING_WORD})(?: ?\\[[\\w-]+\\]| [A-Z]+\\d+|\\))? ?[:：\\]]|^(?:${WARNING_WORD}) |\\wwarning: |level"?[=:] ?"?warn`,
  "i",
);
export const LOUD_WARNING: RegExp = /(?:^|[\s[|])(?:WARN|WARNING|DEPRECATION|DEPRECATED)(?:$|[\s[\]:|])/;

/** A test or a step with its result: in capitals, after a row of dots, in brackets, or in a column of its own. */
export const FAILED_TEST: RegExp =
  /(?:^|[\s[*.])(?:FAIL|FAILED|FAILURE)(?:$|[\s\]!:])|\*\*\*(?:Failed|Exception|Timeout)|\.{3} ?[Ff]ail(?:ed)?(?:[.!]| \([^()]{1,16}\))?$|\[[Ff]ail(?:ed)?\]|\tfail\t/;

/** The last word of a test's line, its duration aside, which overrules any trouble in the test's name. */
export const PASSED_TEST: RegExp =
  /(?:\.\.\.|\s)(?:ok|OK|PASS|PASSED|[Pp]assed|SKIPPED|(?<=(?:\.\.\.|[-:]) ?)(?:skipped|ignored)|\[ ?(?:OK|PASS) ?\])(?: [([][^()]{1,16}[)\]]| +[\d.]+ ?m?s(?:ec)?)?\.?$/;

/** A command that ended badly. The last form is what `echo "exit=$?"` prints. */
export const EXITED_BADLY: RegExp =
  /\b(?:exit(?:ed)?(?: with)?(?: (?:exit |error |non-zero )?(?:code|status|value))?:? \(?-?[1-9]\d*\b(?![\w/-])|non-zero (?:exit|code|status)|returned [1-9]\d* exit status)|^(?:\w+ )?exit(?:_?(?:code|status))?[=:][1-9]\d*$/i;
/** A whole run that ended badly. */
export const RUN_FAILED: RegExp = new RegExp(
  `^(?:\\*\\* |[${CROSS_MARKS}]\\ufe0f? +)?(?:some )?(?:build|compilation|checks|tests?|test (?:run|suite)) (?:failed|failure)\\b(?!:? +\\d)`,
  "i",
);

const TESTS = "(?:tests?|specs?|checks?|test (?:cases?|suites?))";
const COUNTED =
  "passed|passing|pass|failed|failing|fail|failures?|errors?|warnings?|problems?|offenses?|issues?|examples?";
/** After one of these a number says which one, as in "attempt 3 failed", and not how many. */
const NUMBERED = ["[Aa]ttempt", "[Rr]etry", "[Ii]tem", "[Rr]equest", "[Bb]atch", "[Rr]ow", "[Ww]orker", "[Tt]ask"];
/** A count of results, whether good or bad. */
export const TOTALS: RegExp = new RegExp(
  `(?:^|[\\s(])\\d(?<!\\b(?:${NUMBERED.join("|")}) \\d)\\d*(?:/\\d+)? (?:${TESTS} )?(?:${COUNTED})(?:$|[,.;)!]|:$| (?:[(|]|in |and |after |out of |generated|found|detected|emitted))|(?:^|, +)(?:Tests? f|F)ail(?:ed|ures): +\\d+(?:$|,)`,
);
/** Whether totals count a failure. */
export const FAILED_TOTALS: RegExp = new RegExp(
  `(?:^|[\\s(])(?<!\\b0 (?:out )?of )[1-9]\\d*(?:/\\d+)? (?:${TESTS} )?(?:fail(?:ed|ing|ures?)?|errors?)\\b|\\b(?:fail|failed|failures|errors)(?:[:=] *| ?)[1-9]|^FAIL(?!(?:ED|URES): +0)|(?<!\\b0(?:/\\d+| (?:out )?of \\d+)? (?:${TESTS} )?)\\bFAILED\\b(?![:=]? *0)`,
  "i",
);

/** Any word of failure or of complaint. */
export const SUSPECT: RegExp = new RegExp(anyWord([...FAILURE_WORDS, ...COMPLAINT_WORDS], "sentence"), "i");

const ALL_CLEAR =
  /\b(?:0|no) (?:errors?|fail\w*|warnings?)\b|\b(?:errors?|failed|failures?|warnings?)"?[=:] ?(?:0|null|false)\b/gi;

/** Makes a search for the first of these words, for the name of an exception, or for a runner's mark of failure. */
function finder(words: readonly string[]): (text: string) => number {
  const alone = anyWord(["[A-Z]\\w{0,30}(?:Error|Exception)", ...words], "value");
  const exact = new RegExp(`${alone}|(?<=\\.{3})fail|^ *[${CROSS_MARKS}] `, "i");
  // The usual text has no such word, and looking for their first letters alone is many times faster.
  const stems = new Set([...words.map((word) => word.slice(0, 4)), ...CROSS_MARKS]);
  const rough = new RegExp([...stems].join("|"), "i");
  return (text) => {
    if (!rough.test(text) || !exact.test(text)) return -1;
    return text.replace(ALL_CLEAR, (match) => " ".repeat(match.length)).search(exact);
  };
}

/** Where a text first speaks of failure, or -1. "0 errors" does not count. */
export const findFailure: (text: string) => number = finder(FAILURE_WORDS);

/** The same for a failure or a warning. */
export const findAlarm: (text: string) => number = finder([...FAILURE_WORDS, ...WARNING_WORDS]);

export const isAlarming = (text: string): boolean => findAlarm(text) >= 0;
