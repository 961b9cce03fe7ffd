import type { Conversation, Settings } from "@se/harness";

type Follower = Pick<Conversation, "configure">;

/** The settings files are read once, so a change must reach a process's other sessions and subagents in memory. */
export interface SharedSettings {
  /** Gives a conversation the changes so far, and every later one. */
  followSettings(conversation: Follower): void;
  shareSettings(change: Settings): void;
}

export function createSharedSettings(): SharedSettings {
  let changes: Settings = {};
  // The references are weak, so that a subagent that has finished can be collected.
  let followers: WeakRef<Follower>[] = [];
  return {
    followSettings(conversation) {
      conversation.configure(changes);
      followers = [...followers.filter((follower) => follower.deref()), new WeakRef(conversation)];
    },
    shareSettings(change) {
      changes = { ...changes, ...change };
      for (const follower of followers) follower.deref()?.configure(change);
    },
  };
}
