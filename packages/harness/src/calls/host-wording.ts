/** What a host's own tools add to an output, so that it is not taken for a file's text. Patterns must not be global. */
export interface HostWording {
  /** The notice after a part of a file, with the line breaks before it. */
  partNotice?: RegExp;
  /** The notice after a command's output of which only the end was kept. */
  cutNotice?: RegExp;
  /** A remark that stands in place of the text, such as that there was none. */
  noText?: RegExp;
  /** What the host's tools take off the start of a path, as pi did with an `@` before 1.11. */
  pathMark?: RegExp;
}

/** For a host that gives no wording. These are pi's notices, which `createHarness` has always recognised. */
export const DEFAULT_WORDING: HostWording = {
  partNotice: /\n\n(?:\[(?:Showing |\d+ more lines)[^\n]*\]|\.{3} \(\d+ more lines[^\n]*\))\s*$/,
  cutNotice: /\n\[Showing [^\n]*\]\s*$/,
  noText: /^(?:\[Line \d|\(no output\)$|Read image file)/,
};
