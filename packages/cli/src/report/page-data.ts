// What the command hands to the page. All of its text has been masked.

import type { Saving } from "../format.ts";
import type { Session, Total } from "../replay/figures.ts";

/** A value for each request, or `null` where an arm sent none. */
export interface Curve {
  context: (number | null)[];
  /** As it adds up. */
  bill: number[];
}

export interface Timeline {
  arms: Record<string, Curve>;
  /** The requests, counted from 0, that came right after a fold. */
  folds: number[];
}

/** Tokens over all requests. */
export interface Share {
  name: string;
  plain: number;
  harness: number;
}

export interface Stay {
  text: string;
  /** In one request. */
  tokens: number;
  requests: number;
}

export interface Output {
  session: string;
  tool: string;
  subject: string;
  plain: Stay;
  /** Its text is empty if it was left as it was. */
  harness: Stay;
  /** If it was folded: the lines of the digest that name it. */
  digest?: string;
}

/** A message, or a digest that is joined to one. */
export interface Part {
  /** The same for all forms that it takes, such as a reply with and without its reasoning. */
  key: number;
  title: string;
  /** The command or the file, for a result. */
  subject?: string;
  isDigest?: boolean;
  text: string;
  /** A fold's `ratio` is the share of these that the provider counted. */
  tokens: number;
}

export interface FoldView {
  /** The request that came right after it, counted from 1. */
  request: number;
  /** What it kept and what it put away. */
  summary?: string;
  /** The system prompt and the tools. */
  fixed: number;
  ratio: number;
  /** Places in `parts`. */
  before: number[];
  after: number[];
}

/** The first folds of a session, as many as the page has room for. A part that several of them show is stored once. */
export interface FoldViews {
  parts: Part[];
  folds: FoldView[];
}

export interface PageData {
  profile: string;
  total: Total;
  /** The costliest first. Files are left out, since a path tells more than a shared page should. */
  sessions: (Omit<Session, "file"> & { timeline: Timeline; views: FoldViews })[];
  savings: Saving[];
  shares: Share[];
  outputs: Output[];
  /** What the other cache lifetime would have cost, for each client. */
  lifetimes: string[];
  method: string[];
}
