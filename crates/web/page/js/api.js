// Requests to the server.

import { toast } from "./parts/notices.js";

/**
 * @param {string} path
 * @param {RequestInit} [init]
 * @returns {Promise<any>}
 */
export async function request(path, init) {
  const response = await fetch(`/api/${path}`, init).catch(() => {
    throw new Error("Heterodox is not running. Start it, and try again.");
  });
  if (response.ok) return response.json();
  if (response.status === 413) throw new Error("That is over the limit of 512 KB.");
  const body = await response.json().catch(() => ({}));
  throw new Error(body.error ?? response.statusText);
}

/** @param {string} path @param {object} body */
export function post(path, body) {
  const headers = { "content-type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** @param {string} path @param {Record<string, string>} parameters */
export function withQuery(path, parameters) {
  return `${path}?${new URLSearchParams(parameters)}`;
}

/** @param {string} id */
export const savePath = (id) => `saves/${encodeURIComponent(id)}`;
/** @param {string} id */
export const boardUrl = (id) => `/board/${encodeURIComponent(id)}`;
/** @param {string} id */
export const gameUrl = (id) => `/game/${encodeURIComponent(id)}`;

/** Starts a game or, without players, an analysis, and goes to it. @param {object} setup */
export async function openBoard(setup) {
  location.assign(boardUrl((await post("saves", setup)).id));
}

/**
 * A listener that tells the user if its work fails.
 * @template {unknown[]} A
 * @param {(...args: A) => Promise<unknown>} work
 */
export function reporting(work) {
  return (/** @type {A} */ ...args) => work(...args).catch((error) => toast(error.message));
}

/**
 * Drops the answer to a question that a later one has overtaken.
 * @template T
 * @param {(answer: T) => void} use
 */
export function latest(use) {
  let asked = 0;
  return reporting(async (/** @type {Promise<T>} */ question) => {
    const number = ++asked;
    const answer = await question;
    if (number === asked) use(answer);
  });
}
