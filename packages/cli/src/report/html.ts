import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { PageData } from "./page-data.ts";

const built = (name: string): string => readFileSync(new URL(name, import.meta.url), "utf8");
const hashOf = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/**
 * Session text is only in the JSON, where no `<` can end the element, and the script only ever sets it as text.
 * Should either fail, the policy lets nothing else run or load.
 */
export function htmlReport(data: PageData): string {
  const script = built("page/page.js");
  const style = built("page/page.css");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>self-evolve replay</title>
<style>${style}</style>
</head>
<body>
<noscript>This report draws itself with JavaScript. It loads nothing and sends nothing.</noscript>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}
