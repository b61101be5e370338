// The page of one saved game.

import { html } from "../dom.js";
import { toast } from "../parts/notices.js";
import { TeamScreen } from "../teams/screen.js";
import { Link } from "./link.js";
import { Screen } from "./screen.js";

/** @import { Message } from "../types.js" */

/** @param {HTMLElement} main @param {string} id @returns {Promise<void>} */
export function show(main, id) {
  const banner = html(
    "div",
    { class: "banner", role: "alert", hidden: true },
    "Heterodox is not running. Your moves are safe, and play goes on when it is back.",
  );
  main.before(banner);
  return new Promise((resolve, reject) => {
    /** @type {Screen | undefined} */
    let screen;
    /** @type {TeamScreen | undefined} */
    let match;
    const receive = (/** @type {Message} */ message) => {
      if ("teams" in message) {
        const { variant, teams } = message;
        if (variant) match ??= new TeamScreen(main, id, link.send, variant, teams);
        if (!link.awaits("move")) match?.show(teams);
        resolve();
      } else if (message.type === "state") {
        if (message.variant) screen ??= new Screen(main, id, link, message.variant, message);
        // The board is already showing a later position than this one.
        if (!link.awaits("move")) screen?.show(message);
        resolve();
      } else if (message.type === "lines") screen?.study?.lines.show(message);
      else if (message.type === "values") screen?.study?.lines.showValues(message);
      else if (message.type === "analysed") screen?.study?.lines.finish(message.node);
      else if (message.type === "hint") screen?.hint(message);
      else if (message.type === "refused") toast(message.message);
      else if (message.type === "failed" && !screen && !match) reject(new Error(message.message));
      else if (message.type === "failed") location.reload();
    };
    const link = new Link(id, receive, (isOnline) => {
      banner.hidden = isOnline;
      if (isOnline) screen?.study?.lines.subscribe();
      else (screen?.seats ?? match)?.stopClocks();
    });
    link.bookmark = /^#\d{1,16}$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
    link.open();
  });
}
