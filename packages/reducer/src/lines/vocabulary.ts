// The forms that the lines of any log take. Words of failure are in `@se/text`, and particular tools in `runners.ts`.

/**
 * Four letters from every Latin word of trouble or of totals that `@se/text` looks for. A line with none of them,
 * and no letter of another script, is spared those patterns.
 */
export const STEMS: readonly string[] =
  `erro erre fail fata pani warn exce asse abor cras crit seve deni refu reje cann can' coul
  unab foun such spac alre inva ille unex unde unre miss mism iffe rrup dloc conf time kill faul dump depr exit zero viol memo mult pass prob issu
  offe exam fehl chec chou aver atte avis avvi adve fall falh fout hata ostr aceb`.split(/\s+/);

/** A logger's level, which overrules the last word: "ERROR the check has not passed". */
export const ERROR_LEVEL = /^(?:\S+ +){0,3}\W?(?:ERROR|FATAL|CRITICAL|SEVERE)\b(?!.*\.\.\.)/;

/** A line that starts with a place in a file, as nearly every compiler and linter prints its findings. */
export const LOCATED =
  /^(?:[A-Z]:(?!\d))?(?=([^\s:(]+))\1(?<=.\.[A-Za-z]\w{0,7})(?::\d+|\(\d+(?:,\d+)?\)|:\[\d+,\d+\])(?:[: ]|$)/;
/** A line that starts with a place in a file that it does not name: `12:5  error`, `12 | ERROR |` or `Line 12:`. */
export const BARE_PLACE = /^(?:\d+:\d+:? |\d+ +\| [A-Z]+ +\||\d+ {2}|\d+: [A-Za-z]+ ?[-: ] |[Ll]ine:? +\d+\b)/;
export const LOCATION = /\w\.[A-Za-z]\w{0,7}(?::\[?|\(|", line |: ?line )\d+(?:[:,]\d+)?|\bline \d+/;

/** Names one side of a comparison. */
export const COMPARED = /^(?:expected|actual|received|got|wanted|want|but was|left|right)\b[^:=]{0,12}[:=]/i;

/** Heads a numbered list of tests that did not fail. */
export const NOT_FAILURES = /^(?:Pending|Skipped|Warnings)\b|^There w\w+ \d+ (?:skipped|risky|incomplete|warning)/;

export const LIBRARY =
  /node_modules|\/go\/src\/(?![\w-]+\.\w+\/)|_testmain\.go|libsanitizer|\.\.\/(?:sysdeps|csu)\/|\.so[.\d]*[+)]|\/usr\/share\/|[( ]node:|\(internal\/|\(<anonymous>\)|(?:site|dist)-packages|\/lib\/python\d|<frozen |\/gems\/|\/vendor\/|\/rustc\/|\.cargo\/registry|\/pkg\/mod\/|\/src\/(?:runtime|testing|reflect)\/|\/usr\/(?:lib|include)|^at (?:javax?|jdk|sun|scala|kotlin|System|org\.(?:junit|testng|gradle|apache\.maven))\.|^\d+: +<?(?:std|core|alloc)::|^\.\.\. \d/;

/**
 * A timestamp, or the label that a task runner or a container tool puts before each line of a child's output. The
 * lookahead reads a label once, where backtracking would read every path many times.
 */
export const PREFIX =
  /(?:(?:\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?|#\d+ \d+\.\d+|(?=([\w@/.-]{1,60}))\1(?:[: ](?:test|build|lint|check|typecheck)(?::[\w-]+)?:| (?<=[-_]\d+ ) *\|)|\[[a-z][\w-]*:[\w:-]+\]|\[\d{1,2}\]|remote:|==\d+==)(?: |$)){1,3}/y;
/** The program's own logging, which goes on in passing tests too. */
export const LOGGED =
  /^.{0,30}\d\d:\d\d:\d\d|^\W?(?:TRACE|DEBUG|INFO|WARN|ERROR)(?::\w+:| +[\w.]+: )|\blevel"?[=:] ?"?\w/;
export const LEVEL_TAG = /\[(?:INFO|info|ERROR|error|WARNING|warn)\](?: |$)/y;

export const PROMPT = /^\$ /;
