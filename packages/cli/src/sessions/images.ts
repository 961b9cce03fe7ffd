import type { Message } from "@se/compact";

/** Only the number of images matters to a replay, so each becomes a short stand-in that is cheap to archive. */
export function withStandIns<Own extends Message>(message: Own): Own {
  if (message.role === "notice" || !message.images) return message;
  return { ...message, images: message.images.map((_, index) => `data:image/png;base64,${btoa(`${index}`)}`) };
}
