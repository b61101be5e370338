// What this browser remembers between visits.

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  return JSON.parse(localStorage.getItem(name) ?? "null") ?? fallback;
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  localStorage.setItem(name, JSON.stringify(value));
}
