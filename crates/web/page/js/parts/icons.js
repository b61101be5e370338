// Line icons on a 24-unit grid.

import { svg } from "../dom.js";

const PATHS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 6l7 6-7 6",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-4",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 5.5 0 0112 0c0 3.5-3 4.5-3 6.5z",
  flag: "M5 21V4c5-3 8 3 14 0v10c-6 3-9-3-14 0",
  draw: "M5 9h14M5 15h14",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  chart: "M3 17l5-7 5 4 8-9M3 21h18",
  book: "M12 6c-2-2-5-2-9-2v14c4 0 7 0 9 2 2-2 5-2 9-2V4c-4 0-7 0-9 2v14",
  up: "M12 20V5M6 11l6-6 6 6",
  sound: "M4 9v6h4l5 4V5L8 9zM17 8a6 6 0 010 8",
  silent: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  hand: "M6 3l13 9-6 1.5 3 6-3 1.5-3-6-4 4z",
  close: "M6 6l12 12M18 6L6 18",
  again: "M20 12a8 8 0 11-2.5-5.8L20 9M20 4v5h-5",
  theme: "M20 14A8.5 8.5 0 1110 4a6.7 6.7 0 0010 10z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
