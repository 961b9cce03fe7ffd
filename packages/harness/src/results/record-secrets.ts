// A record cuts and indents what it quotes, which can part a secret from the name by which it is found. Such a secret
// would be stored in clear, so the record shows its mask. Any other stays as the model saw it.
import type { Reader } from "@se/compact";
import { maskSecrets } from "@se/store";
import { findSecrets } from "@se/store/plumbing";

/** A secret may be a common word, so it is known by this much of what stands before it on its line. */
const LEAD_CHARS = 4;

export const secretGuard: NonNullable<Reader["guardOf"]> = (originals) => {
  const secrets = new Map(
    originals.flatMap((text) =>
      findSecrets(text).map(({ start, end, mask }) => {
        const lead = text
          .slice(Math.max(0, start - LEAD_CHARS), start)
          .replace(/^[\s\S]*\n/, "")
          .trimStart();
        return [lead + text.slice(start, end), lead + mask] as const;
      }),
    ),
  );
  return (written) => {
    const quoted = [...secrets].filter(([secret]) => written.includes(secret));
    if (quoted.length === 0) return written;
    const stored = maskSecrets(written);
    return quoted
      .filter(([secret]) => stored.includes(secret))
      .reduce((text, [secret, mask]) => text.split(secret).join(mask), written);
  };
};
