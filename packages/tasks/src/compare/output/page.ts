// The report as one page that can be passed on. It has no script, and no prompt, address, path or provider's message.
import Mustache from "mustache";
import type { Shown } from "../report.ts";
import { type Headline, headlineOf } from "./headline.ts";
import { armLines, notesOn, summaryTables, taskTables } from "./tables.ts";

/** Mustache escapes whatever stands in double braces, so names from a data set stay text. */
const TEMPLATE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>self-evolve comparison: {{verdict}}</title>
<style>
:root { color-scheme: light dark; --faint: #8884; --accent: light-dark(#1a5fb4, #78aeed); }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1 { margin-bottom: 0.25rem; }
h1::first-letter, .reasons li::first-letter { text-transform: uppercase; }
ul { padding-left: 1.25rem; }
.scroll { overflow-x: auto; margin-top: 2rem; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3rem 0.6rem; border-bottom: 1px solid var(--faint); text-align: right; white-space: nowrap; }
tr > :first-child { text-align: left; white-space: normal; }
figure { margin: 1.5rem 0; }
svg { width: 100%; height: 84px; overflow: visible; font-size: 13px; }
svg text { fill: currentColor; text-anchor: middle; }
figcaption, footer, .note { font-size: 0.875rem; opacity: 0.8; }
footer { margin-top: 2rem; }
</style>
</head>
<body>
<h1>{{verdict}}</h1>
<ul class="reasons">{{#reasons}}<li>{{.}}.</li>{{/reasons}}</ul>
<p>{{#arms}}{{.}}<br>{{/arms}}</p>
{{#plot}}
<figure>
<svg role="img" aria-label="The change lies between {{low}} and {{high}} points">
<rect x="0" y="20" width="{{lineAt}}%" height="40" fill="#d0303022"/>
<line x1="0" x2="100%" y1="60" y2="60" stroke="var(--faint)"/>
<line x1="50%" x2="50%" y1="20" y2="60" stroke="currentColor"/>
<line x1="{{lowAt}}%" x2="{{highAt}}%" y1="40" y2="40" stroke="var(--accent)" stroke-width="8"/>
<text x="{{lineAt}}%" y="14">{{lineName}}</text>
<text x="2%" y="78">-100</text><text x="25%" y="78">-50</text><text x="50%" y="78">0</text>
<text x="75%" y="78">+50</text><text x="98%" y="78">+100</text>
</svg>
<figcaption>The change in how often the goal is met: {{low}} to {{high}} points, with 95% confidence. The candidate is
{{passesAs}} if the bar stays out of the shaded part.</figcaption>
</figure>
{{/plot}}
{{#remarks}}<p>{{.}}</p>{{/remarks}}
{{#tables}}
<div class="scroll"><table>
<thead><tr>{{#head}}<th scope="col">{{.}}</th>{{/head}}</tr></thead>
<tbody>{{#rows}}<tr>{{#.}}<td>{{.}}</td>{{/.}}</tr>
{{/rows}}</tbody>
</table></div>
{{#notes}}<p class="note">{{.}}</p>{{/notes}}
{{/tables}}
<footer>
<p>Made by <code>se compare</code>. Each task gives one mean for each arm, and the intervals are paired over tasks.</p>
</footer>
</body>
</html>
`;

function plotOf({ bounds, line, lineName, passesAs }: NonNullable<Headline["change"]>) {
  const [low, high] = bounds;
  const placeOf = (points: number) => ((points + 100) / 2).toFixed(1);
  return {
    low: low.toFixed(0),
    high: high.toFixed(0),
    lowAt: placeOf(low),
    highAt: placeOf(high),
    lineAt: placeOf(line),
    lineName,
    passesAs,
  };
}

export function pageOf(report: Shown): string {
  const { verdict, reasons, table, change } = headlineOf(report);
  return Mustache.render(TEMPLATE, {
    verdict,
    reasons,
    arms: armLines(report),
    plot: change && plotOf(change),
    remarks: notesOn(report),
    tables: [table, ...summaryTables(report), ...taskTables(report)],
  });
}
