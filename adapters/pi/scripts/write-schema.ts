import { writeFileSync } from "node:fs";
import { ConfigSchema } from "@se/node";

const schema = { $schema: "https://json-schema.org/draft/2020-12/schema", ...ConfigSchema };
writeFileSync(new URL("../config.schema.json", import.meta.url), `${JSON.stringify(schema, null, 2)}\n`);
