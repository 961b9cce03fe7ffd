// A model that follows a script, on loopback: for examples and tests that have no key. It proves nothing about a model.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { API_NAMES, APIS, type ApiName, type Json } from "./proxy/apis.ts";
import { EVENTS, type Reply } from "./proxy/scripted-events.ts";
import type { Arm } from "./run/arm.ts";

export interface ScriptedCall {
  tool: string;
  input: Json;
}

/** A final message, tool calls, a reply with more control, or an HTTP error. */
export type ScriptedStep =
  | string
  | ScriptedCall
  | ScriptedCall[]
  | { text?: string; calls?: ScriptedCall[]; usage?: false | { input: number; output: number }; cutShort?: boolean }
  | { status: number; message?: string };

export interface ScriptedRequest {
  body: Json;
  headers: IncomingHttpHeaders;
  /** How many replies with tool calls have been sent since the last one without, which ends a conversation. */
  step: number;
}

interface ScriptedModel {
  url: string;
  /** An arm that calls this server, at made-up prices. */
  arm: Arm;
  requests: ScriptedRequest[];
  close(): Promise<void>;
}

type Script = ScriptedStep[] | ((request: ScriptedRequest) => ScriptedStep | Promise<ScriptedStep>);

function replyOf(step: Exclude<ScriptedStep, { status: number }>, { body }: ScriptedRequest, id: number): Reply {
  const given =
    typeof step === "string" ? { text: step } : Array.isArray(step) || "tool" in step ? { calls: [step].flat() } : step;
  const { text = "", calls = [], cutShort = false, usage }: Extract<ScriptedStep, { text?: string }> = given;
  const tokens = (value: unknown) => Math.ceil(JSON.stringify(value).length / 4);
  return {
    id,
    model: String(body.model),
    text,
    calls: calls.map(({ tool, input }, index) => ({
      id: `call_${id}_${index}`,
      name: tool,
      json: JSON.stringify(input),
    })),
    cutShort,
    usage: usage === false ? undefined : (usage ?? { input: tokens(body), output: tokens([text, calls]) }),
  };
}

/** Speaks the Anthropic Messages and both OpenAI APIs. A list of steps is played anew for each conversation. */
export async function startScriptedModel(script: Script, api: ApiName = "openai-completions"): Promise<ScriptedModel> {
  const requests: ScriptedRequest[] = [];
  let step = 0;
  const server = createServer(async (incoming, response) => {
    const fail = (status: number, message: string) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error: { message } }));
    try {
      const spoken = API_NAMES.find((name) => incoming.url?.split("?")[0]?.endsWith(APIS[name].path));
      if (!spoken) return fail(404, "no such endpoint");
      const request = { body: (await json(incoming)) as Json, headers: incoming.headers, step };
      const id = requests.push(request);
      const next = typeof script === "function" ? await script(request) : (script[step] ?? "Done.");
      if (typeof next === "object" && "status" in next) return fail(next.status, next.message ?? "scripted failure");
      const reply = replyOf(next, request, id);
      step = reply.calls.length > 0 ? step + 1 : 0;
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const event of EVENTS[spoken](reply)) {
        response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
      }
      return response.end(spoken === "openai-completions" ? "data: [DONE]\n\n" : "");
    } catch (error) {
      return fail(400, `The script failed: ${(error as Error).message}`);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const prices = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
  return {
    url,
    arm: { model: "scripted/script", api, baseUrl: url, prices },
    requests,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
