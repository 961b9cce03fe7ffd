import { type Standard, substanceOf } from "../substance/substance.ts";
import { coverageOf } from "./coverage.ts";
import { groundingOf } from "./grounding.ts";
import type { Page } from "./page.ts";
import { structureOf } from "./structure.ts";

/** All that can be told of a page with no model. */
export function pageScoresOf(page: Page, target: string, standard: Standard) {
  const { requirements, source, reference, stale } = standard;
  // Coverage sees to it that a name which is gone is only told of as gone.
  const { external = [], gone = [] } = requirements;
  return {
    structure: structureOf(page, reference, stale),
    coverage: coverageOf(page, requirements),
    grounding: groundingOf(page, target, source, [...external, ...gone]),
    substance: substanceOf(page, standard),
  };
}
