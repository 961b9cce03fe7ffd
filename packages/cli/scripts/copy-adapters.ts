// `se wrap` carries each client's adapter, so that it needs no other package.
import { cpSync } from "node:fs";
import { CLIENTS } from "../src/wrap/clients.ts";

for (const adapter of Object.values(CLIENTS).flatMap((client) => client.adapter ?? [])) {
  const built = new URL(`../../../adapters/${adapter}/dist`, import.meta.url);
  cpSync(built, new URL(`../dist/adapters/${adapter}`, import.meta.url), { recursive: true });
}
