import type { PageData } from "../src/report/page-data.ts";
import { plot, sharesChart } from "./charts.ts";
import { card, element } from "./elements.ts";
import { outputList } from "./outputs.ts";
import { sessionView } from "./sessions.ts";
import { breakdown, comparison, headline, tiles } from "./summary.ts";

const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as PageData;
const session = sessionView(data);
const shares = plot(`Tokens by tool and kind: ${data.shares.map(({ name }) => name).join("; ")}`, () =>
  sharesChart(data.shares),
);
shares.element.style.height = `${40 + 34 * data.shares.length}px`;

document.body.append(
  element(
    "main",
    "",
    headline(data),
    tiles(data),
    ...(data.total.sessions > 1 ? [breakdown(data), ...session.elements] : [...session.elements, breakdown(data)]),
    comparison(data),
    data.lifetimes.length > 0 &&
      card("Cache lifetime", "Without the harness", ...data.lifetimes.map((note) => element("p", "", note))),
    outputList(data),
    card("Where the tokens are", "Estimated over all requests, by tool and kind", shares.element),
    element("footer", "", element("h2", "", "How to read this"), ...data.method.map((note) => element("p", "", note))),
  ),
);

function draw(): void {
  for (const each of [...session.plots, shares]) each.draw();
}
draw();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
