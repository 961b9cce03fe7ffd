// For this repository's own packages. Anything here may change in any release.
export { fieldName, stringifyFields } from "./secrets/fields.ts";
export { findSecrets, type MaskedSecret, maskField } from "./secrets/mask.ts";
