// Pieces as images.

import { html, svg } from "../dom.js";

/** @import { Variant } from "../types.js" */

export const WALL = "wall";
/** Follows the name of a piece in prison. */
export const PRISONER = "!";

/** @type {Record<string, string>} */
const OWNERS = { w: "White", b: "Black", n: "Neutral" };

/** @param {Variant} variant @param {string} piece */
function attributesOf(variant, piece) {
  const [, letters = ""] = piece.split(":");
  return variant.attributes.filter(({ letter }) => letters.includes(letter));
}

/** The piece with an attribute given or taken away. @param {string} piece @param {string} letter */
export function toggled(piece, letter) {
  const [plain, letters = ""] = piece.split(":");
  const held = letters.includes(letter) ? letters.replace(letter, "") : letters + letter;
  return held ? `${plain}:${held}` : plain;
}

/** @param {Variant} variant @param {string} piece @param {boolean} flipped */
function glyphUrl(variant, piece, flipped) {
  const drawings = variant.glyphs[piece.replace(PRISONER, "").split(":")[0]];
  const badges = attributesOf(variant, piece).map(({ badge }) => badge);
  const drawing = (drawings[Number(flipped)] ?? drawings[0]) + badges.join("");
  const file = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">${drawing}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(file)}`;
}

/** For a board. Its centre is at the origin. @param {Variant} variant @param {string} piece @param {number} size */
export function glyphImage(variant, piece, size, flipped = false) {
  const box = { x: -size / 2, y: -size / 2, width: size, height: size };
  return svg("image", { href: glyphUrl(variant, piece, flipped), ...box, "data-piece": piece });
}

/** For text. @param {Variant} variant @param {string} piece */
export function glyphIcon(variant, piece, flipped = false) {
  const src = glyphUrl(variant, piece, flipped);
  return html("img", { class: "glyph", src, alt: "", draggable: "false" });
}

/** The index of a piece's type, which is NaN for a wall. @param {string} piece */
export function kindOf(piece) {
  return parseInt(piece.slice(1), 10);
}

/** @param {string} piece @param {number} side */
export function belongsTo(piece, side) {
  return !Number.isNaN(kindOf(piece)) && ["wb"[side], "n"].includes(piece[0]);
}

/** @param {Variant} variant @param {string} piece */
export function pieceName(variant, piece) {
  const type = variant.pieces[kindOf(piece)];
  const attributes = attributesOf(variant, piece).map(({ name }) => name);
  return type ? [OWNERS[piece[0]], ...attributes, type.name].join(" ") : "Wall";
}
