// Arrows on the board.

import { svg } from "../dom.js";

/** @import { Box } from "../types.js" */

/**
 * An arrow through the boxes, or a ring around the only one.
 * @param {Box[]} boxes
 * @param {string} kind Its class.
 */
export function arrow(boxes, kind) {
  const points = boxes.filter((box, index) => box !== boxes[index - 1]);
  const [tip, before] = points.toReversed();
  const width = tip.size * 0.16;
  const group = svg("g", { class: `arrow ${kind}`, "stroke-width": width });
  if (!before) {
    const ring = { cx: tip.x, cy: tip.y, r: tip.size * 0.45, "stroke-width": width / 2 };
    group.append(svg("circle", ring));
    return group;
  }
  const length = Math.hypot(tip.x - before.x, tip.y - before.y);
  const [dx, dy] = [(tip.x - before.x) / length, (tip.y - before.y) / length];
  const at = (/** @type {number} */ back, /** @type {number} */ aside) =>
    `${tip.x - (dx * back + dy * aside) * width} ${tip.y - (dy * back - dx * aside) * width}`;
  const shaft = [...points.slice(0, -1).map(({ x, y }) => `${x} ${y}`), at(2.6, 0)];
  group.append(
    svg("polyline", { points: shaft.join(" ") }),
    svg("polygon", { points: [at(0, 0), at(2.7, 1.7), at(2.7, -1.7)].join(" ") }),
  );
  return group;
}
