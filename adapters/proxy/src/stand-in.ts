/**
 * What a client is to return for a call of one of our tools. The proxy finds it in the next request, and puts the answer
 * there from the conversation that made the call. So whatever runs the tools needs no key, and can reach no archive.
 */
export const STAND_IN =
  "[se:unanswered: se proxy has not filled in this answer. Use what is in view, or run the command again.]";

export const STAND_IN_PATTERN = /\[se:unanswered[^\]]*\]/;
