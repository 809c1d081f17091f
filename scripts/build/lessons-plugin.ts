import type { Plugin } from "vite";
import { readLessons } from "./lessons.ts";

const MODULE = "virtual:lessons";

/** Serves every lesson as one module. They are small, and whoever opens one is likely to want the next. */
export function lessonsPlugin(): Plugin {
  return {
    name: "fixpoint-lessons",
    resolveId: (id) => (id === MODULE ? `\0${id}` : undefined),
    load: (id) => (id === `\0${MODULE}` ? `export const lessons = ${JSON.stringify(readLessons())};` : undefined),
  };
}
