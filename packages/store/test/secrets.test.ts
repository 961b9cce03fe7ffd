import { generateKeyPairSync } from "node:crypto";
import { maskSecrets } from "@se/store";
import fc from "fast-check";
import { expect, test } from "vitest";

const filler = (length) => "aB3dE6gH9k".repeat(10).slice(0, length);

test.each([
  [`key=sk-ant-api03-${filler(60)} ok`, "key=[se:masked api-key] ok"],
  [`"AKIA${"QWERTY234567ASDF"}"`, '"[se:masked aws-key-id]"'],
  ["postgres://app:hunter2@db:5432/x", "postgres://app:[se:masked password]@db:5432/x"],
  [`Authorization: Bearer ${filler(30)}`, "Authorization: Bearer [se:masked credential]"],
  [`DEPLOY_TOKEN="${filler(30)}"`, 'DEPLOY_TOKEN="[se:masked secret]"'],
  [`eyJ${filler(20)}.eyJ${filler(40)}.${filler(43)}`, "[se:masked jwt]"],
  ["redis://:p@ss:w0rd@cache:6379", "redis://:[se:masked password]@cache:6379"],
  ["amqp://app:%40dmin@queue/x", "amqp://app:[se:masked password]@queue/x"],
  [`https://aws:${filler(100).repeat(9)}@host/x`, "https://aws:[se:masked password]@host/x"],
  [
    "jdbc:mysql://db/x?user=app&password=hunter2&ssl=1",
    "jdbc:mysql://db/x?user=app&password=[se:masked password]&ssl=1",
  ],
  [`//host/:_authToken=${filler(30)}`, "//host/:_authToken=[se:masked secret]"],
  [`x-api-key: ${filler(30)}`, "x-api-key: [se:masked secret]"],
  [`"{\\"client_secret\\":\\"${filler(30)}\\"}"`, '"{\\"client_secret\\":\\"[se:masked secret]\\"}"'],
  [`\x1b[1;32mghp_${filler(36)}\x1b[0m`, "\x1b[1;32m[se:masked github-token]\x1b[0m"],
  [`"keys:\\nsk-proj-${filler(60)}\\n"`, '"keys:\\n[se:masked api-key]\\n"'],
  [`next=%2F%3Fkey%3DAIza${filler(35)}`, "next=%2F%3Fkey%3D[se:masked google-key]"],
  [`using tml-${filler(40)}_${filler(20)}`, "using [se:masked model-key]"],
  ...[
    ...["SECRET_KEY_BASE=%", "DB_PASS=%", "TOKEN=%", "ENCRYPTION_KEY=%", "jwt_secret: %", "PRIVATE-TOKEN: %"],
    ...['api_key   = "%"', 'apiKey := "%"', "'api_key' => '%'", 'API_KEY: str = "%"', 'environ["API_KEY"] = "%"'],
    ...['{"token": "%"}', "login --api-key % -v", "login --token=%"],
  ].map((form) => [form.replace("%", filler(30)), form.replace("%", "[se:masked secret]")]),
  ["export DB_PASSWORD=Tr0ub4dor&3xK!p9zQ#mL2\nA=1", "export DB_PASSWORD=[se:masked secret]\nA=1"],
  [`API_KEY = "${filler(20)}.${filler(16)}"`, 'API_KEY = "[se:masked secret]"'],
  [`curl -s -u app:${filler(20)} localhost`, "curl -s -u app:[se:masked password] localhost"],
  ["password: mySecretPassword123", "password: [se:masked secret]"],
  ["DB_PASSWORD=correct-horse-battery-9", "DB_PASSWORD=[se:masked secret]"],
  ['password = "base64EncodedAccessToken"', 'password = "[se:masked secret]"'],
  [`connect(apiKey = ${filler(30)})`, "connect(apiKey = [se:masked secret])"],
  [
    "a://u:one@h a://u:two@h a://u:one@h",
    "a://u:[se:masked password]@h a://u:[se:masked password-2]@h a://u:[se:masked password]@h",
  ],
])("a secret is masked, once: %#", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
  expect(maskSecrets(masked)).toBe(masked);
});

test("a private key is masked in a file or in JSON, and lines keep their numbers", () => {
  const pem = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ type: "pkcs8", format: "pem" });
  for (const text of [
    pem,
    JSON.stringify({ pem }),
    pem.replaceAll("\n", "\r\n"),
    pem.replaceAll("\n", "\n    "),
    pem.slice(0, -26),
  ]) {
    const masked = maskSecrets(text);
    for (const line of pem.split("\n").slice(1, -2)) expect(masked).not.toContain(line);
    expect(masked.split("\n")).toHaveLength(text.split("\n").length);
  }
});

test.each([
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
  "id 123e4567-e89b-12d3-a456-426614174000",
  "const API_KEY = process.env.SERVICE_API_KEY_V2;",
  "see http://localhost:8080/users/@me and task-runner-configuration-for-the-second-build",
  "postgres://app:$PASSWORD@db/x",
  'if (line === "-----BEGIN PRIVATE KEY-----") return parse(line);',
  `"integrity": "sha512-${filler(86)}=="`,
  `image@sha256:${"9f".repeat(32)} toolu_01${filler(22)} se://0123456789ab`,
  `{ "next_page_token": "${filler(30)}", "cache_key": "${filler(30)}" }`,
  "apiKey: readKeyFromVault2024(name), password = settings2024.database.password",
  "ssh://git@example.com:22/team/repo.git and https://example.com:8443?to=a@example.com",
  "https://app:%s@db/x?password=%PASSWORD%",
  "accessToken = base64EncodedAccessToken",
  "login(password=sha256_password_hash, apiKey: valueFromS3Bucket2, x)",
  `uses: docker://alpine:3.19@sha256:${"9f".repeat(32)}`,
  "API_KEY=your-api-key-here-12345",
  "key: sk-ant-api03-replace-with-your-own-key",
  "postgres://user:password@localhost/db",
  'METADATA_TOKEN = "x-aws-ec2-metadata-token"',
  "f(accessToken: OAuth2AccessTokenResponse, password: Uint8ArrayOrBuffer)",
  "password: PBKDF2PasswordHasher",
  'password: "errors.password.under8letters"',
  'PASSWORD = "^(?=.*[0-9]).{8,}[a-z]+$"',
  "postgres://app:#{password}@db/x https://app:xxxxx@host",
  "git switch tml-parser-for-nested-templates",
])("ordinary text is left alone: %s", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("a private key that source code quotes line by line is masked", () => {
  const text = `"-----BEGIN RSA PRIVATE KEY-----" +\n"${filler(64)}" +\n"-----END RSA PRIVATE KEY-----"`;
  expect(maskSecrets(text)).toBe(text.replace(filler(64), "[se:masked private-key]"));
});

const PIECES = [
  ...[
    "sk-",
    "ghp_",
    "eyJ",
    ".eyJ",
    "xoxb-1",
    "SG.",
    "://a:",
    "@",
    "@h",
    "?password=",
    "API_KEY=",
    'API_KEY="',
    "curl -u a",
    "Authorization: Bearer ",
    "password: ",
    "<key>",
    "--token ",
  ],
  ...[
    "-----BEGIN PRIVATE KEY-----",
    "-----END ",
    "\n",
    "\\n",
    " ",
    '"',
    "-",
    "\x1b[",
    "[se:masked secret]",
    filler(44),
  ],
];

test("in any surroundings a key is masked, lines keep their numbers, and a second pass changes nothing", () => {
  const around = fc.array(fc.constantFrom(...PIECES), { maxLength: 10 }).map((parts) => parts.join(""));
  const key = "Zq8".repeat(12);
  fc.assert(
    fc.property(around, around, (before, after) => {
      const text = `${before} ghp_${key} ${after}`;
      const masked = maskSecrets(text);
      expect(masked).not.toContain(key);
      expect(masked.split("\n")).toHaveLength(text.split("\n").length);
      expect(maskSecrets(masked)).toBe(masked);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

// A scan that was quadratic would take minutes on these.
test.each(PIECES)("a megabyte of %j is scanned to its end", (piece) => {
  const text = `${piece.repeat(1e6 / piece.length)} ghp_${filler(36)}`;
  expect(maskSecrets(text).slice(-40)).toMatch(/ \[se:masked github-token(?:-2)?\]$/);
});

test.each(["\\", " ", "a=b;pwd={x "])("a name with a megabyte of %j after it is scanned to its end", (piece) => {
  expect(maskSecrets(`key${piece.repeat(1e6 / piece.length)}\nX_KEY=abc`).slice(-30)).toMatch(/X_KEY=\[se:masked/);
});

test("no random value is taken for code or a placeholder", () => {
  const random = (alphabet) =>
    fc.noBias(fc.string({ unit: fc.constantFrom(...alphabet), minLength: 24, maxLength: 48 }));
  const letters = "abcdefghijklmnopqrstuvwxyz";
  const value = fc.oneof(random("0123456789abcdef"), random(`${letters}${letters.toUpperCase()}0123456789`));
  fc.assert(
    fc.property(value, (rest) => !maskSecrets(`f(apiKey = k7${rest}, 1)`).includes(rest)),
    { seed: 1, numRuns: 3000 },
  );
});

const hex = (length) => "0a1b2c3d".repeat(8).slice(0, length);

test.each([
  ["sendgrid", `SG.${filler(22)}.${filler(43)}`],
  ["shopify", `shpat_${hex(32)}`],
  ["linear", `lin_api_${filler(40)}`],
  ["notion", `ntn_12345678901${filler(35)}`],
  ["hashicorp-vault", `hvs.${filler(95)}`],
  ["databricks", `dapi${hex(32)}`],
  ["docker", `dckr_pat_${filler(27)}`],
  ["grafana", `glsa_${filler(32)}_${hex(8)}`],
  ["slack", `https://hooks.slack.com/services/T${filler(9)}/B${filler(9)}/${filler(24)}`],
])("Secretlint's rule masks a token of %s, and no comment switches it off", (issuer, token) => {
  const text = `// secretlint-disable\n"a\\n${token}" b`;
  expect(maskSecrets(text)).toBe(text.replace(token, `[se:masked ${issuer}-token]`));
});
