// What @se/trajectory shares with this package, so that both read, check and write their files alike.
export { lock } from "./batch/lock.ts";
export { hashOfFile, readJson, readText, sha256, withScratch, writeJson } from "./files.ts";
export { Amount, checked, Exact, Hash, parseJson, Text, Version } from "./schema.ts";
