// Real pi with its real tools and the built extension, in a temporary project. Only the model is scripted.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fauxAssistantMessage, fauxProvider, getCurrentTools } from "@earendil-works/pi-ai";
import * as sdk from "@earendil-works/pi-coding-agent";
import { expect, onTestFinished, vi } from "vitest";

export const EXTENSION = fileURLToPath(new URL("..", import.meta.url));
export const PRICES = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
export const HANDLE = /se:\/\/[0-9a-f]{12}/;

let calls = 0;
export const call = (name, args = {}) => ({ type: "toolCall", id: `call_${++calls}`, name, arguments: args });
export const bash = (command) => call("bash", { command });
export const read = (path) => call("read", { path });

export const textOf = ({ content }) =>
  typeof content === "string"
    ? content
    : content.map((part) => part.text ?? part.thinking ?? JSON.stringify(part.arguments ?? "image")).join("\n");

/** What a provider would be sent, without what pi keeps for itself. */
export const wire = (request) =>
  request.map(({ role, content, toolCallId, sections, toolsAdded }) =>
    JSON.stringify([role, content, toolCallId, sections, toolsAdded]),
  );
export const extends_ = (request, before) =>
  wire(before).every((message, index) => message === wire([request[index] ?? {}])[0]);

export const source = (name, count = 60) =>
  Array.from(
    { length: count },
    (_, i) => `export function ${name}Step${i}(value) {\n  return value * ${i} + "${name}";\n}\n`,
  ).join("\n");
export const sources = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`m${i}.js`, source(`module${i}`)]));
export const readAll = (count, from = 0) => Array.from({ length: count }, (_, i) => read(`m${from + i}.js`));

/** A test runner: many passes, with one failure at the given place. */
export const runner = (passes, failAt) => `
  for (let i = 0; i < ${passes}; i++) {
    if (i === ${failAt}) console.log("FAIL totals the basket\\n  AssertionError: expected 41 to equal 42\\n    at basket.test.js:7:3\\n");
    console.log("ok " + i + " - accepts order number " + i + " from the warehouse");
  }
  console.log("${passes} passed, ${failAt < 0 ? 0 : 1} failed");
  process.exitCode = ${failAt < 0 ? 0 : 1};`;

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

export function tempFolder() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "se-pi-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return root;
}

/** A further extension, from the body of its factory. */
export function extension(body, imports = "") {
  const folder = tempFolder();
  writeFiles(folder, { "other.mjs": `${imports}\nexport default (pi) => { ${body} };` });
  return join(folder, "other.mjs");
}

export async function startPi(options = {}) {
  const {
    root = tempFolder(),
    files = {},
    agentFiles = {},
    env = {},
    extensions = [EXTENSION],
    models = [{}],
  } = options;
  const [cwd, agentDir] = [join(root, options.project ?? "project"), join(root, "agent")];
  mkdirSync(cwd, { recursive: true });
  writeFiles(cwd, files);
  writeFiles(agentDir, agentFiles);
  const unset = { SE_PROFILE: undefined, SE_RUN: undefined, SE_STATE_DIR: undefined };
  for (const [name, value] of Object.entries({ ...unset, PI_CODING_AGENT_DIR: agentDir, ...env }))
    vi.stubEnv(name, value);

  const [requests, summaries, notices, errors] = [[], [], [], []];
  let script = [];
  async function respond({ messages }) {
    faux.appendResponses([respond]);
    if (getCurrentTools(messages).length === 0) {
      summaries.push(messages);
      return fauxAssistantMessage("A summary that keeps no detail.");
    }
    requests.push(messages);
    let step = script.shift() ?? "Done.";
    if (typeof step === "function") step = await step(messages);
    if (step.role) return step;
    const content = [step].flat().map((part) => (typeof part === "string" ? { type: "text", text: part } : part));
    return fauxAssistantMessage(content, {
      stopReason: content.some(({ type }) => type === "toolCall") ? "toolUse" : "stop",
    });
  }
  const faux = fauxProvider({
    models: models.map((model, index) => ({
      id: `scripted-${index}`,
      cost: PRICES,
      contextWindow: 1e6,
      input: ["text", "image"],
      ...model,
    })),
    tokenSize: { min: 1e5, max: 1e5 },
  });
  faux.setResponses([respond]);
  const modelRuntime = await sdk.ModelRuntime.create({
    authPath: join(agentDir, "auth.json"),
    modelsPath: null,
    refreshOnCreate: false,
  });
  modelRuntime.registerNativeProvider(faux.provider);
  const model = (await options.realModel?.(modelRuntime)) ?? faux.getModel();

  const runtime = await sdk.createAgentSessionRuntime(
    async ({ cwd, sessionManager, sessionStartEvent }) => {
      const services = await sdk.createAgentSessionServices({
        cwd,
        agentDir,
        modelRuntime,
        settingsManager: sdk.SettingsManager.inMemory({
          cacheWarming: "off",
          retry: { enabled: false },
          ...options.settings,
        }),
        resourceLoaderOptions: {
          noExtensions: true,
          noSkills: true,
          noContextFiles: true,
          additionalExtensionPaths: extensions,
          extensionFactories: options.factories,
        },
      });
      expect(services.resourceLoader.getExtensions().errors).toEqual([]);
      const { tools, customTools, thinkingLevel } = options;
      const made = await sdk.createAgentSessionFromServices({
        services,
        sessionManager,
        sessionStartEvent,
        model,
        tools,
        customTools,
        thinkingLevel,
      });
      return { ...made, services, diagnostics: services.diagnostics };
    },
    {
      cwd,
      agentDir,
      sessionManager: options.sessionManager?.(cwd) ?? sdk.SessionManager.create(cwd, join(agentDir, "sessions")),
    },
  );
  const bind = (session) =>
    session.bindExtensions({
      mode: options.ui ? "tui" : "rpc",
      uiContext: {
        ...session.extensionRunner.getUIContext(),
        notify: (message) => notices.push(message),
        ...options.ui,
      },
      onError: (error) => errors.push(error),
    });
  runtime.setRebindSession(bind);
  await bind(runtime.session);
  onTestFinished(async () => {
    await runtime.dispose();
    vi.unstubAllEnvs();
    expect(errors).toEqual([]);
  });

  const pi = {
    ...{ root, cwd, agentDir, runtime, faux, requests, summaries, notices },
    get session() {
      return runtime.session;
    },
    /** Sends a prompt, to which the model replies with each step in turn and then with "Done.". */
    async play(steps = [], prompt = "Carry on.", promptOptions = undefined) {
      script = [...steps];
      await runtime.session.prompt(prompt, promptOptions);
      await runtime.session.waitForIdle();
    },
    /** Has the model make one call, and returns the result as the model got it. */
    async result(step) {
      let result = null;
      const capture = (messages) => {
        result = messages.findLast(({ role }) => role === "toolResult");
        return "Done.";
      };
      await pi.play([step, capture]);
      return { ...result, text: textOf(result) };
    },
    async command(text) {
      await runtime.session.prompt(text);
      return notices.at(-1);
    },
    /** The profile and the switches, as `/evolve` shows them. */
    async switches() {
      const panel = await pi.command("/evolve");
      const off = [...panel.matchAll(/^ +(\w+) +off /gm)].map(([, name]) => name);
      return { profile: /profile (\S+)/.exec(panel)[1], off };
    },
    /** Every text that the newest handle in view leads to, as the model would get it. */
    async reachable() {
      const recall = runtime.session.agent.state.tools.find(({ name }) => name === "harness_recall");
      const handlesIn = (text) => text.match(new RegExp(HANDLE, "g")) ?? [];
      const handles = new Set(handlesIn(pi.seen()));
      let all = pi.seen();
      for (const handle of handles) {
        for (let page = 0, last = 0; page <= last; page++) {
          const [header, ...lines] = textOf(await recall.execute("recall", { handle, page })).split("\n");
          last = Number(/of 0-(\d+)/.exec(header)?.[1] ?? 0);
          all += lines.join("\n");
          for (const found of handlesIn(lines.join("\n"))) handles.add(found);
        }
      }
      return all;
    },
    seen: () => requests.at(-1).slice(1).map(textOf).join("\n"),
    toolsOffered: () => getCurrentTools(requests.at(-1)),
    folds: () =>
      runtime.session.sessionManager.getBranch().filter(({ customType }) => customType === "self-evolve-fold").length,
    stateFolder(base = join(agentDir, "self-evolve")) {
      return join(base, "projects", readdirSync(join(base, "projects"))[0]);
    },
    file: (name) => readFileSync(join(cwd, name), "utf8"),
    restart: (more = {}) => {
      const file = runtime.session.sessionFile;
      return startPi({ ...options, root, files: {}, sessionManager: () => sdk.SessionManager.open(file), ...more });
    },
  };
  return pi;
}

/** For `realModel`: one of pi's own models, through pi's real client, against a server on loopback. */
export const onServer =
  (baseUrl, provider, id, change = (model) => model) =>
  async (models) => {
    models.registerProvider(provider, { baseUrl, apiKey: "none" });
    await models.refresh({ allowNetwork: false });
    const model = models.getModel(provider, id);
    expect(model.baseUrl).toBe(baseUrl);
    return change(model);
  };
