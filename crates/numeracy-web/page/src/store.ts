// The draft that the browser keeps.

import type { Fields } from "./api";
import { byId } from "./dom";
import type { Dismissed } from "./findings";

const KEY = "numeracy.draft";
const VERSION = 1;

export interface Kept {
  text: string;
  fields: Fields;
  dismissed: Dismissed[];
}

export const EMPTY: Kept = { text: "", fields: {}, dismissed: [] };

/** The kept draft, unless there is none, or it is damaged or from a newer page. */
export function load(): Kept | undefined {
  try {
    const { version, text, fields, dismissed } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    const sound = typeof text === "string" && fields instanceof Object && Array.isArray(dismissed);
    if (version !== VERSION || !sound) return undefined;
    // The editor throws on a place that is not in its text, and the text matters more.
    const placed = (one: Dismissed | null) => one && one.from >= 0 && one.to <= text.length;
    const typed = Object.entries<unknown>(fields).map(([name, value]) => [name, `${value}`]);
    return { text, fields: Object.fromEntries(typed), dismissed: dismissed.filter(placed) };
  } catch {
    return undefined;
  }
}

export function keep(draft: Kept): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...draft }));
    byId("unkept").hidden = true;
  } catch {
    byId("unkept").hidden = false;
  }
}

export function erase(): void {
  try {
    localStorage.removeItem(KEY);
  } catch {
    // Storage that is turned off holds nothing.
  }
}

/** Tabs share the one draft, so each follows the others and none saves an old one over it. */
export function onChangeElsewhere(follow: (draft: Kept) => void): void {
  window.addEventListener("storage", (event) => {
    if (event.key === KEY || event.key === null) follow(load() ?? EMPTY);
  });
}
