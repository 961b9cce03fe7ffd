// Floors on what folding saves and keeps, over whole generated sessions.
import { estimateTokens, planFold } from "@se/compact";
import { describe, expect, test } from "vitest";
import { generateSession } from "../../../tests/support/sessions.ts";
import { agent, numbered, reader, textOf } from "./agent.ts";
import { handleOf, PRICES } from "./conversation.ts";

const FIXED_TOKENS = 2000;
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
const sizeOf = (message) => estimateTokens(message) + estimateTokens(message.note ?? "");
const isSame = (a, b) => a === b || (a.id === b?.id && a.text === b.text && a.note === b.note);

/** Plays a session under a prefix cache. `bill` is its input cost as a share of that with no folds. */
function play({ messages, facts, edits }, options = {}) {
  const { cacheRead, cacheWrite } = options.prices ?? PRICES;
  const seen = { cost: 0, plainCost: 0, requests: 0, drafts: 0, peak: 0, plans: [], forgotten: [], editsInView: 0 };
  function counted(text) {
    seen.drafts++;
    return handleOf(text);
  }
  let [history, thread, sent, plainTokens, plainSent] = [{ messages: [] }, [], [], 0, 0];
  for (const [at, message] of messages.entries()) {
    if (message.role === "assistant") {
      const plan = planFold(history, {
        prices: PRICES,
        fixedTokens: FIXED_TOKENS,
        ...reader,
        handleOf: counted,
        ...options,
      });
      if (plan) [history, thread] = [plan, plan.thread];
      if (plan) seen.plans.push(plan);
      const request = [...thread, ...history.messages];
      const differs = sent.findIndex((earlier, index) => !isSame(earlier, request[index]));
      const [tokens, cached] = [sum(request, sizeOf), sum(sent.slice(0, differs < 0 ? undefined : differs), sizeOf)];
      seen.cost += (FIXED_TOKENS + cached) * cacheRead + (tokens - cached) * cacheWrite;
      seen.plainCost += (FIXED_TOKENS + plainSent) * cacheRead + (plainTokens - plainSent) * cacheWrite;
      seen.peak = Math.max(seen.peak, FIXED_TOKENS + tokens);
      seen.requests++;
      seen.forgotten.push(...facts.filter(({ neededAt, text }) => neededAt === at && !textOf(request).includes(text)));
      seen.editsInView += edits.filter((edit) => edit.at === at && textOf(request).includes(edit.line)).length;
      [sent, plainSent] = [request, plainTokens];
    }
    plainTokens += sizeOf(message);
    history = { memory: history.memory, messages: [...history.messages, message] };
  }
  return { ...seen, bill: seen.cost / seen.plainCost };
}

const SESSIONS = [1, 2, 3, 4].map((seed) => generateSession(seed, 10));

test("the same seed gives the same session, and another seed another", () => {
  expect(generateSession(1, 10)).toEqual(SESSIONS[0]);
  expect(SESSIONS[1].messages).not.toEqual(SESSIONS[0].messages);
  expect(new Set(SESSIONS.flatMap(({ facts }) => facts.map(({ kind }) => kind))).size).toBe(8);
});

// The bill is a share of that with no folds; edits, of the lines in view when replaced; folds, in 100 requests.
test.each([
  ["balanced", 0.1, { bill: 0.32, edits: 0.97, folds: 6.3 }],
  ["balanced", 0.025, { bill: 0.55, edits: 0.97, folds: 3.7 }],
  ["lean", 0.1, { bill: 0.26, edits: 0.92, folds: 10 }],
])("%s, with reads at %d, keeps the thread within %j", (profile, cacheRead, bound) => {
  const played = SESSIONS.map((session) => play(session, { profile, prices: { ...PRICES, cacheRead } }));
  const total = (field) => sum(played, (one) => one[field]);
  // A lean record is too short for the commits of tasks long past.
  const forgotten = played.flatMap((one) => one.forgotten).filter(({ kind }) => profile !== "lean" || kind !== "act");
  expect(forgotten).toEqual([]);
  expect(total("cost") / total("plainCost")).toBeLessThan(bound.bill);
  expect(total("editsInView") / sum(SESSIONS, ({ edits }) => edits.length)).toBeGreaterThan(bound.edits);
  expect((100 * sum(played, ({ plans }) => plans.length)) / total("requests")).toBeLessThan(bound.folds);
});

test("a session that ends soon after a fold loses little", () => {
  const bills = [1, 2, 3, 4, 5, 6].flatMap((seed) =>
    [1, 2, 3].map((prompts) => play(generateSession(seed, prompts)).bill),
  );
  expect(Math.max(...bills)).toBeLessThan(1.02);
});

describe("a long session", () => {
  const session = { ...generateSession(5, 60), facts: [], edits: [] };

  test("stays within a small window, with several requests between its folds to the end", () => {
    const { plans, peak, drafts } = play(session, { limit: 27_000 });
    const turns = plans.map(({ summary }) => summary.putAway.turns);
    expect(peak).toBeLessThan(27_000);
    expect(sum(turns.slice(-40), (count) => count) / 40).toBeGreaterThan(5);
    expect(drafts).toBeLessThan(plans.length * 1.2);
  });

  test("does not draft a fold on every request once the thread has outgrown foldAtTokens", () => {
    const { plans, drafts } = play(session, { foldAtTokens: 5000 });
    expect(drafts).toBeLessThan(plans.length * 1.3);
  });
});

test("the marks for what is left out count against a small window too", () => {
  const work = agent({ limit: 12_000 });
  for (let n = 0; n < 150; n++) {
    for (const act of ["commit", "merge", "push"])
      work.bash(`git ${act} --message "Raise the limit of step ${n}"`, "Done");
    work.reply("Done.").user("Next.");
  }
  expect(work.plan().tokensAfter).toBeLessThan(12_000 * 0.4);
});

test("after 3,000 prompts, each with something of every kind, what is kept has stopped growing", () => {
  const work = agent({ limit: 200_000 });
  const sizes = [];
  for (let n = 1; n <= 3000; n++) {
    const prose = (lines) => numbered(lines, (line) => `Point ${line} of step ${n} is worth a whole sentence.`);
    work
      .call("skill", { name: `skill-${n}` }, prose(40))
      .call("ask_user", { question: `Step ${n}?` }, prose(5))
      .call("TaskCreate", { subject: `Item ${n}`, description: prose(3) }, `Task #${n} created`)
      .call("spawn_agent", { task: `Job ${n}` }, `Started. id: job-${n}`)
      .call(`tool_${n}`, {}, prose(12))
      .bash(`check${n}`, "1 failed", true)
      .bash(`git commit -m "Step ${n}"`, `[main ${n}abcdef] Step ${n}`)
      .read(`part${n}.js`, `export function part${n}() {}`)
      .reply(prose(20))
      .user(`Now step ${n + 1}.`);
    if (n % 200 > 0) continue;
    work.fold();
    sizes.push(work.last.tokensAfter);
  }
  expect(Math.max(...sizes.slice(10))).toBeLessThan(Math.max(...sizes.slice(0, 10)) * 1.1);
  expect(Math.max(...sizes)).toBeLessThan(130_000);
  expect(work.last.thread[0].text).toBe("Fix the basket's total.");
  expect(work.lookUp().exchange(100).map(work.linesAt)[0]).toBe("Now step 100.");
});
