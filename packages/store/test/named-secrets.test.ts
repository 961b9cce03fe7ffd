import { maskSecrets } from "@se/store";
import fc from "fast-check";
import { expect, test } from "vitest";

const MASK = /\[se:masked [a-z-]+\]/g;
const withMarks = (text) => maskSecrets(text).replace(MASK, "§");

/** In these forms `§` stands for a value with no quotes of its own. */
const BARE = [
  ...["DB_PASSWORD=§", "export SMTP_PASS=§", "X_KEY=§", "DEPLOY_TOKEN=§", "JWT_SECRET=§ # rotated", "MYSQL_PWD=§"],
  ...["PGPASSWORD=§ psql -h db", "docker run -e ADMIN_PASSWD=§ shop", "  - REDIS_PASS=§"],
  ...["ENV APP_SECRET §", "12\tDB_PASSWORD=§", "7: DB_PASSWORD=§", "+DB_PASSWORD=§", "conf/.env:3:API_KEY=§"],
  ...["db:\n  password: §\n  port: 5432", "  stripe_key: §", "token: §", "password = §", "\tpassword = §"],
  ...["spring.datasource.password=§\r\nspring.port=1", "java -Ddb.password=§ -jar a.jar", "client-secret: §"],
  ...["login --password § --verbose", "login --api-key=§", "vault --token §", "keytool -password § -list"],
  ...["mysql -u app -p§ shop", "sshpass -p § ssh -p 22 host", "redis-cli -h cache -a § ping", "curl -u app:§ host"],
  ...["Server=db;User Id=app;Password=§;Encrypt=true", '"Driver=x;Uid=app;Password=§"', "host=db password=§ port=1"],
  ...["app:§@tcp(db:3306)/shop", "postgres://app:§@db/shop", "GET /orders?access_token=§&page=2", "X-Api-Key: §"],
  ...["curl -H 'X-Auth-Token: §' host", "machine host login app password §", "requirepass §", "Admin password: §"],
  ...[
    '{"out":"A=1\\nDB_PASSWORD=§\\nB=2"}',
    "\x1b[31mDB_PASSWORD\x1b[m\x1b[K=§",
    "aws configure set aws_secret_access_key §",
  ],
  ...[
    "- name: DB_PASSWORD\n  value: §\n- name: PORT",
    "key: db_password\nvalue: §",
    "+  - name: DB_PASSWORD\n+    value: §",
    `url: $\{DB_PASSWORD:-§}`,
  ],
];
const ENCLOSED = [
  ...['DB_PASSWORD="§"', "export X_KEY='§'", 'password = "§" # TOML', "  password: '§'", 'login --password "§" -v'],
  ...[
    '{"user":"app","password":"§","port":1}',
    '"{\\"client_secret\\": \\"§\\"}"',
    "{'passwd': '§'}",
    "password: `§`,",
  ],
  ...["<password>§</password>", '<wsse:Password Type="text">§</wsse:Password>', "<apiKey><![CDATA[§]]></apiKey>"],
  ...['<db user="app" password="§"/>', '<add key="DbPassword" value="§" />', '{"name":"API_KEY","value":"§"}'],
  ...["<name>fs.secret.key</name>\n  <value>§</value>", "password: |\n  §\nport: 1", 'const dbPassword = "§";'],
  ...["CREATE ROLE app WITH PASSWORD '§';", "CREATE USER app IDENTIFIED BY '§';", "define('DB_PASSWORD', '§');"],
  ...['source.setPassword("§");', '["--password", "§"]', "curl -u 'app:§' host", "mysql -p'§' shop", 'secret = b"§"'],
  '\x1b[34;1m"password"\x1b[0m\x1b[1;39m: \x1b[0m\x1b[0;32m"§"\x1b[0m',
];
const SIMPLE = [
  "q7",
  "abc",
  "4821",
  "swordfish",
  "Marigold",
  "otter42",
  "Winter2040!",
  "p4$$w0rd#1",
  "пароль",
  "k-9_z",
];
const PHRASES = ["purple monkey dishwasher", "Blue, wet; 7 (cats) & dogs"];

test.each(BARE)("a value of any length is masked in %j", (form) => {
  for (const value of [...SIMPLE, "Zx81".repeat(40)])
    expect(withMarks(form.replace("§", () => value)), value).toBe(form);
});

test.each(ENCLOSED)("a value of any length, with spaces too, is masked in %j", (form) => {
  for (const value of [...SIMPLE, ...PHRASES, "Zx81".repeat(900)])
    expect(withMarks(form.replace("§", () => value)), value).toBe(form);
});

test.each([
  ["DB_PASSWORD=§", "purple monkey dishwasher"],
  ["  passphrase: §", "purple monkey dishwasher"],
  ["DB_PASSWORD=§", "(x9;'q\"&[z"],
  ["DB_PASSWORD=§", "purple.monkey.dishwasher"],
  ["DB_PASSWORD=§", "Zx81".repeat(5000)],
  ["POSTGRES_PASSWORD: §", "postgres"],
  ["  password: §", "secret"],
  ["  password: §", "my_secret_password"],
  ["  password: §", "xK9(mP2$vL"],
  ['{"password": "§", "a": 1}', 'one\\"two\\\\'],
  ["password: '§'", "it''s"],
  ['{"password": §}', "48210"],
  ['password: "§… 40 more', "otter"],
  ["connect(user=app, password=§)", "otter42"],
  ["{user: app, password: §}", "otter42"],
  ['{"deploy_token": "§", "a": 1}', "otter42"],
  ['smtp_pass = "§"', "otter42"],
  ["Authorization: Bearer §", "abc123"],
  ["Authorization: Basic §", "YTpi"],
  ["DB_PASSWORD_STAGING=§", "swordfish"],
  ['{"X_KEY": "§", "a": 1}', "otter"],
  ['token = "§"', "otter"],
  ["[shop]\n    user = app\n    password = §", "otter"],
  ["API key: §", "otter"],
  ['{"file":"db:\\n  stripe_key: §\\n  port: 1"}', "otter"],
  ["password: §", "otter42 for the shop"],
  ['"db_password": { "value": "§" }', "otter"],
  ["- admin password = §", "otter"],
  ["APPKEY=§", "otter"],
  ["DB_PASSWORD=§", "42"],
  ["DB_PASSWORD=§", "otter(s)"],
  ["SECRET_KEY = '§'", "a(b)$(c)%e^{x}9z"],
  ["2040-01-01T10:00:00.123Z DB_PASSWORD=§", "wet otter"],
  ["starting with DB_PASSWORD=§ and PORT=1", "o't\"t,e)r]"],
  ["connecting with password=§, user=app", "otter"],
  ["{User:app Password:§}", "otter"],
  ["Cookie: session_token=§; theme=dark", "otter"],
  ["Data Source=db; Password=§; Timeout=3", "wet otter"],
  ["Driver=x;Pwd=§;Uid=app", "{ot;ter1}"],
  ['<entry key="db.password">§</entry>', "otter"],
  ["API_KEY_STAGING=§", "abc123"],
  ["secret: >-\n  §\n  §\nport: 1", "otter"],
])("in %j, all of %j is masked", (form, value) => {
  expect(withMarks(form.replaceAll("§", () => value))).toBe(form);
});

test.each([
  ...["password: string;", "  password: str", "  password: SecretStr", "  password?: string", "password: &str,"],
  ...["  password: Optional[str] = None", "        self.password = password", "    password = entered", "token = nil"],
  ...["password = input()", 'password = os.environ["DB_PASSWORD"]', "token = lexer.next", "token := <-tokens"],
  ...["connect(user=user, password=pw)", "{ user, password: entered }", "  user,\n  password: entered\n}", "key={id}"],
  ...["const apiKey = options.apiKey ?? fallback;", "let secret = await vault.read();", 'if (password === "") return'],
  ...['print("Password: " + name + "!")', 'input("Password:")', "f(),a.password=b||c,d=1", "x ? client.apiKey : other"],
  ...["Array<PropertyKey> | undefined", "Authorization: Bearer <token> is sent", "Authorization: Bearer token"],
  ...["DB_PASSWORD=", 'DB_PASSWORD=""', "DB_PASSWORD=$DB_PASSWORD", `password: $\{{ secrets.DB }}`, "TOKEN=$(cat f)"],
  ...["password: '{{ vault_db }}'", "PASSWORD=<your password>", "password: ********", "password = (sensitive value)"],
  ...[
    "password: !vault |",
    "password: *shared",
    "API_KEY=sk-...",
    "KEY=value",
    "login --token TOKEN",
    "set password to x",
  ],
  ...[
    "PASSWORD_FILE=/run/secrets/db",
    "PASSWORD_MIN_LENGTH=12",
    "MAX_TOKENS=4096",
    "TOKEN_TYPE=bearer",
    "PWD=/srv/shop",
  ],
  ...[
    "ALLOW_EMPTY_PASSWORD=yes",
    "SSH_KEY=~/.ssh/id_ed25519",
    "CACHE_KEY=deps-v2",
    "sort_key: name",
    "primary_key=True",
  ],
  ...['"registry-auth-token": "^5.0.1"', 'ACCESS_TOKEN = "access_token"', 'const ENV_SECRET = "SHOP_SECRET_KEY";'],
  ...['"password": "Password"', 'forgotPassword: "Forgot it?"', '{ key: "Enter", token: "keyword" }', "key: name"],
  ...['const STORAGE_KEY = "theme";', "--- PASS: TestOAuth2Flow (0.00s)", "pass: 12, fail: 0", "bypass=always"],
  ...["    password: The password of the user.", "Use --password to log in.", "  --password   Asks for it"],
  ...["$ export SIGNING_KEY=[secure]", "  privateKey: Uint8Array", "f(private_key: &[u8])", "\tstate.secret = psk"],
  ...['{"pass": 120, "user_key": 12345}', "PASS=120 FAIL=0"],
  ...["SyntaxError: Unexpected token: name", "error: wrong password: try again later", "mysql -u app -p shop"],
])("code, a type, a placeholder or an option is left alone: %j", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("among any other lines a password is masked, and a second pass changes nothing", () => {
  const form = fc.constantFrom(...BARE, ...ENCLOSED);
  const line = fc.tuple(form, fc.constantFrom(...SIMPLE)).map(([text, value]) => text.replace("§", () => value));
  const lines = fc.array(line, { maxLength: 4 }).map((some) => some.join("\n"));
  fc.assert(
    fc.property(lines, form, lines, (before, own, after) => {
      const masked = maskSecrets(`${before}\n${own.replace("§", "heron77")}\n${after}`);
      expect(masked).not.toContain("heron");
      expect(maskSecrets(masked)).toBe(masked);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
