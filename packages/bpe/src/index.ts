export { findLessons } from "./find-lessons.ts";
export { parseLessons, serializeLessons } from "./lesson-file.ts";
export { addLesson, type Lesson, markUsed, removeLesson } from "./lessons.ts";
export { renderState } from "./render-state.ts";
export { parseState, serializeState } from "./saved-state.ts";
export { type BranchState, commit, emptyState, track } from "./state.ts";
