// What this browser remembers between visits.

import { toast } from "./parts/notices.js";

/**
 * Other programs may have used this port, and so this storage. The number is the version of the
 * values' shapes. `first-paint.js` has the same prefix.
 */
const PREFIX = "heterodox.1.";

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? fallback;
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    toast("The browser's storage is full, so this change will not outlast the page.");
  }
}
