/**
 * What one tool's output looks like. A pattern is tried on a line without its colours, its indentation, and any
 * timestamp or label before it. Every runner is tried on every log, because `make` or `npm test` can hide any tool.
 */
export interface Runner {
  name: string;
  /** Matches its command line, without wrappers or the program's folder. Its output is then a log. */
  command?: RegExp;
  /** Routine progress, such as a passing test. Counted, and not shown. */
  pass?: readonly RegExp[];
  /** Announces a test, with its name as the last word. If that test fails, what follows this line is its evidence. */
  start?: readonly RegExp[];
  /** Names a failure. The message, the diff and the stack follow it. */
  title?: readonly RegExp[];
  /** States a failure. */
  error?: readonly RegExp[];
  /** Carries on the failure above it, or starts one if there is none. */
  cause?: readonly RegExp[];
  /** Evidence, if it is inside a failure: expected and actual values, a diff, the marked line of source. */
  detail?: readonly RegExp[];
  /** States a warning. */
  warning?: readonly RegExp[];
  /** Names a place that has a problem. The next line may give the severity. */
  finding?: readonly RegExp[];
  /** Totals. */
  summary?: readonly RegExp[];
  /** Says that a step failed, but not why. The reason is looked for above it. */
  verdict?: readonly RegExp[];
  /** A measurement that the run was made for, such as a row of a coverage table. */
  result?: readonly RegExp[];
  /** A stack frame. */
  frame?: readonly RegExp[];
  /** Ends the failure above it, and is no evidence itself. */
  divider?: readonly RegExp[];
}

/**
 * These are joined into a few fast matches, so they have no flags and no capturing groups, and each is anchored: at the
 * start, or at the end with a bounded length. Those that start with `^\S+` share one scan of the first word.
 */
export const RUNNERS: readonly Runner[] = [
  {
    name: "conventions that many tools share",
    pass: [
      /^[✓✔√↓○﹣✅]/,
      /^(?:ok|OK|PASS(?:ED)?|SKIP(?:PED)?|XFAIL)[\s:]+[^\s(]/,
      /^\[ *(?:\+|OK|ok|PASS(?:ED)?|SKIP(?:PED)?) *\]/,
      /^# Subtest: /,
      /^\S+:\d+: (?:PASS|PASSED|SUCCESS)\b/,
    ],
    start: [/^\[ *RUN *\] /],
    title: [
      /^not ok\b/,
      /^\[-\] \S/,
      /^(?:FAIL(?:ED|URE)?|\[ *FAIL(?:ED)? *\]):?\s+\S/,
      /^\d{1,4}\) \S/,
      /^(?:Failure|Error):$/,
      /^# +Failed (?:\(TODO\) )?test/,
    ],
    error: [/^\S+: (?:fatal )?error[: ]/],
    cause: [/^Caused by\b/, /^(?:diff --git |Diff in )\S/, /^@@ -\d/, /^\d+(?:,\d+)?[acd]\d+(?:,\d+)?$(?<!^\w{6,})/],
    summary: [/^Found \d+ [a-z]+(?:\.| in | \()/],
    detail: [
      /^(?:[Ee]xpect(?:ed|ing)|[Aa]ctual|[Rr]eceived|[Gg]ot|[Ww]ant(?:ed)?|[Ff]ound|[Bb]ut was|left|right|[Mm]essages?)\b/,
      /^>? ?\d* *\d* *[|│╵┃](?: |$)/,
      /^(?:[-+>?] |[-+]\t|@@ |[~^]+$|[~ ]*\^[~^]* )/,
    ],
    warning: [/^[⚠▲]/, /^\S+: warning[: ]/],
    divider: [/^\.\.\.$/],
    frame: [
      /^(?:at|by) 0x[\dA-F]+: /,
      /^at .*(?:[:(]\d|\)$|line \d)/,
      /^#\d+ +(?:0x|\S+[(:]\d)/,
      /^\.\.\. \d+ (?:more|common frames)/,
    ],
  },
  {
    name: "JavaScript",
    command:
      /^(?:(?:turbo|nx|lerna|jest|vitest|mocha|ava|tap|tape|uvu|jasmine|qunit|cucumber-js|markdownlint|sass|parcel|karma|playwright|cypress|tsc|tsgo|vue-tsc|eslint|biome|oxlint|stylelint|vite|webpack|rollup|esbuild|tsup|next|ng|gulp|grunt)(?: |$)|(?:node|tsx) (?:\S+ )*--test\b|prettier .*--(?:check|write))/,
    pass: [/^\((?:pass|skip|todo)\) /],
    title: [/^● (?!Console)/, /^✖ (?!\d+ problem|failing tests)/, /^\(fail\) /],
    error: [/^Code style issues found/, /^\{"level": ?[56]0,/, /^ERROR in /, /^\d+:\d+ +(?:error|✖) /],
    cause: [/^npm (?:ERR!|error)/, /^\[cause\]: /, /^ERR_PNPM_/],
    warning: [/^\d+:\d+ +warning /, /^! [A-Z]/, /^npm (?:WARN|warn)/, /^\(!\) /],
    summary: [
      /^(?:Tests|Test Suites|Test Files|Snapshots|Tasks):? +\d/,
      /^[ℹ#] (?:tests|pass|fail|cancelled|skipped) \d+$/,
      /^Checked \d+ files/,
      /^Failed: +\S+#/,
      /^\d+ (?:\w+ severity )?vulnerabilit/,
      /^(?:added|removed|changed) \d+ packages?/,
    ],
    finding: [/━{8}$/],
    verdict: [/^ELIFECYCLE\b/, /^ERROR +run failed: /],
    result: [/^\S+ +(?:files +)?(?:\| +[\d.]+ ){4}\|/, /^File +\| % Stmts/],
    frame: [/^❯ (?:\S+ )?\S+:\d+:\d+$/, /^\S+ \(\S+:\d+:\d+\)$/],
    divider: [/^⎯{3}/],
  },
  {
    name: "Python",
    command:
      /^(?:(?:pytest|py\.test|tox|nox|mypy|pyright|ruff|flake8|pylint|behave|robot|bandit|yamllint|cython|pre-commit|sphinx-build|unittest|doctest|nosetests|pip[\d.]*|uv|poetry|hatch|conda|mamba|micromamba)(?: |$)|coverage run|(?:python[\d.]* )?(?:\S*\/)?(?:setup|runtests|manage)\.py (?:test|build|install|develop))/,
    pass: [
      /^\S+::.* (?:PASSED|SKIPPED|XFAIL)\b/,
      /^\[gw\d+\] \[ *\d+%\] (?:PASSED|SKIPPED|XFAIL)/,
      /^\S+\.py [.sx]+(?: +\[ *\d+%\])?$/,
      /^Requirement already satisfied/,
    ],
    title: [
      /^Failed example:$/,
      /^_+ \S.* _+$(?<!_ _)/,
      /^ERROR: \w+ \(/,
      /^\S+::.* ERROR +\[/,
      /^ERROR \S+\.py(?:::| - |$)/,
    ],
    error: [/^[Ww]ould reformat:? \S/, /^[A-Z]{1,4}\d{3,4} (?:\[\*\] )?[A-Z`]/, /^\S+ (?:[EF]\d{4}:|E9\d\d|F8[23]\d) /],
    warning: [/^\S+ [CRW]\d{4}: /],
    cause: [/^E {2,}\S/, /^Traceback \(most recent/, /^During handling of the above/, /^The above exception was/],
    summary: [
      /^Ran \d+ tests? /,
      /^\d+ files? would be reformatted/,
      /^(?:OK|FAILED)(?: \(.*\))?$/,
      /^=* ?no tests ran/,
      /^Successfully (?:installed|built) /,
    ],
    result: [/^\S+\.py(?: +\d+){2,4} +[\d.]+%/, /^TOTAL +\d/, /^Name +Stmts/, /^[\d.]+s (?:call|setup|teardown) /],
    frame: [/^File ".*", line \d/, /^\S+\.py:\d+:(?: in \S+| [A-Z]\w+)?$/],
    divider: [/^={3,} [A-Za-z][A-Za-z\d ]+ ={3,}$(?<! in \d+s =+)/],
  },
  {
    name: "Go",
    command:
      /^(?:go (?:test|build|vet|install|generate|get|mod (?:tidy|download))|golangci-lint|gotestsum|staticcheck)\b/,
    start: [/^=== (?:RUN|CONT|NAME) /],
    pass: [/^=== PAUSE /, /^--- (?:PASS|SKIP): /, /^\? +\t/, /^PASS$/, /^go: downloading /],
    title: [
      /^--- FAIL: /,
      /^panic: /,
      /^fatal error: /,
      /^WARNING: DATA RACE/,
      /^=== FAIL: /,
      /^•!? \[?(?:FAILED|PANICKED|TIMEDOUT|Failure|Panic)/,
      /^\[(?:Fail|PANICKED!|TIMEDOUT)\] /,
    ],
    detail: [/^Error(?: Trace)?: *\t/],
    summary: [
      /^ok +\t/,
      /^FAIL(?:\t|$)/,
      /^(?:FAIL|SUCCESS)! -- /,
      /^Ran \d+ of \d+ Specs/,
      /^Summarizing \d+ Failure/,
      /^DONE \d+ tests/,
    ],
    result: [/^Benchmark\S+\s+\d/, /^coverage: [\d.]+%/],
    frame: [/^\S+\.(?:go|s):\d+(?: \+0x.*)?$/],
  },
  {
    name: "Rust",
    command: /^(?:cargo|rustc|rustup|cross)(?! (?:r|run)\b)(?: |$)/,
    pass: [/^(?:Compiling|Checking|Downloaded|Downloading|Fresh) \S+ v\d/],
    title: [/^---- .* stdout ----$/],
    error: [/^thread '.*panicked at/],
    detail: [/^= (?:note|help): /, /^(?:note|help): /],
    summary: [/^test result: /, /^Finished .*target\(s\)/, /^Summary \[ *[\d.]+s\] /],
    verdict: [/^error: (?:could not compile|aborting due to|test failed)/],
    frame: [/^(?:-->|:::|┌─) \S+:\d/, /^\d+: +(?:0x[\da-f]+ - )?[\w<]\S*(?:::| as )/],
  },
  {
    name: "C and C++",
    command:
      /^(?:g?make|cmake|ctest|ninja|meson|bazel|valgrind|cppcheck|configure|xcodebuild|(?:\S+-)?(?:gcc|g\+\+|cc|c\+\+|clang(?:\+\+|-tidy)?)(?:-\d+)?)(?: |$)/,
    pass: [
      /^\[ *\d+(?:%|\/\d+)\] (?:Building|Built|Linking|Compiling)/,
      /^\d+\/\d+ Test +#\d+: .* Passed/,
      /^Start +\d+: /,
      /^g?make\[\d+\]: (?:Entering|Leaving)/,
    ],
    title: [
      /^CMake Error/,
      /^\d+\/\d+ .* (?:FAIL|TIMEOUT|ERROR) +[\d.]+s\b/,
      /^=*\d*=*ERROR: \w+Sanitizer/,
      /^\S+:\d+: (?:Failure|FAILED:)$/,
    ],
    error: [/^g?make(?:\[\d+\])?: \*\*\* (?!\[|Waiting)/, /^Undefined symbols/, /^SUMMARY: \w+Sanitizer/],
    detail: [/^\S+:\d+(?::\d+)?: +note:/],
    frame: [/^\S+:\d+(?::\d+)?: +(?:recursively )?required (?:from|by)/],
    warning: [/^CMake (?:Deprecation )?Warning/],
    summary: [/^\d+% tests passed/, /^Executed \d+ (?:out of \d+ )?tests?[:,]/],
    verdict: [/^g?make(?:\[\d+\])?: \*\*\* \[/, /^ninja: build stopped/],
  },
  {
    name: "Java and the JVM",
    command: /^(?:mvnw?|gradlew?|javac|kotlinc|sbt|ant|lein)(?: |$)/,
    pass: [
      /^Download(?:ing|ed)(?: from \S+)?: /,
      /^> Task \S+(?: UP-TO-DATE| NO-SOURCE| FROM-CACHE)?$/,
      /^Tests run: \d+, Failures: 0, Errors: 0, .*Time elapsed/,
    ],
    title: [/^> Task \S+ FAILED$/, /^\* What went wrong/, /<<< ERROR!$/],
    error: [/^e: \S+/, /^Exception in thread /],
    detail: [/^(?:symbol|location|required|reason) *: /],
    warning: [/^w: \S+/],
    summary: [/^Tests run: \d/, /^BUILD SUCCESS/, /^\d+ tests? completed, /],
    verdict: [/^(?:\*\* [A-Z ]*)?BUILD FAIL/],
  },
  {
    name: "Ruby, PHP, .NET and others",
    command:
      /^(?:rake|rspec|rubocop|bundle|phpunit|phpstan|composer|dotnet|msbuild|mix|rebar3|stack|cabal|swift (?:build|test)|zig (?:build|test)|flutter|dart|prove|bats|busted|hadolint|shellcheck)(?! run\b)(?: |$)/,
    pass: [/^\S+#\S+ = [\d.]+ s = [.S]$/],
    title: [/^Failed \S.* \[[<\d][\w ]*s\]$/],
    summary: [/^(?:Failed|Passed)! +- Failed: /],
    finding: [/^In \S+ line \d+:$/],
    error: [/^\*\* \(\w/, /^rspec \S+:\d/],
    frame: [/^\S+:\d+:in [`']/, /^(?:#|from) \S+:\d+:in [`']/, /^\/\S+:\d+$/],
  },
  {
    name: "task runners, installers and version control",
    command:
      /^(?:(?:npm|pnpm|yarn|bun|deno|just|task|mise)(?:$| (?:\S+ )*?(?:[\w-]+:)?(?:t|i|ci|install|add|remove|update|upgrade|publish|build|compile|test|tests|e2e|coverage|lint|check|type-?check|verify|fmt|format|tsc|jest|vitest|eslint)(?:[:-][\w:-]+)?)|(?:docker|podman)(?:[ -]compose| buildx)? (?:build|pull|push|up)|(?:apt|apt-get|apk|dnf|yum|brew) (?:-\S+ )*(?:install|add|update|upgrade)|patch|ansible-playbook|terraform (?:apply|init|validate)|git (?:am|commit|merge|rebase|cherry-pick|pull|push|fetch|clone))(?: |$)/,
    error: [/^CONFLICT \(/, /^E: /, /^│ Error: /, /^! \[(?:remote )?rejected\]/],
    summary: [/^\[[^\]]+ [\da-f]{7,12}\] /, /^\d+ files? changed/],
  },
];
