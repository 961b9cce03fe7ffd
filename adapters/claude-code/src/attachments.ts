// The rows that the client attaches to a prompt or a result. It does not list them, and in a compaction each goes where
// the row before it goes.
import type { Row } from "./protocol.ts";

/** A folder's rules, and the skills that a file has brought into view. They hold for good, so folds leave them alone. */
const STANDING = ["nested_memory", "skill_listing"];
/** They tell of something that happened. The other attachments are reminders, or the client makes them again. */
const TELLING = ["plan_mode_exit", "edited_text_file"];

export const isAttached = ({ door }: Row): boolean => door === "attachment" || door === "hook-context";

export const isStanding = ({ message }: Row): boolean => STANDING.includes(message.name ?? "");

/** Whether a fold must know of this attachment. Prompts stay, and so does whatever is attached to them. */
export const isFollowed = (row: Row, followsResult: boolean): boolean =>
  followsResult && (isStanding(row) || row.door === "hook-context" || TELLING.includes(row.message.name ?? ""));
