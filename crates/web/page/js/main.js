// Chooses the page for the address, and adds what every page has.

import { capital, fill, html } from "./dom.js";
import { acceptPgn } from "./parts/import.js";
import { tool } from "./parts/widgets.js";
import { remember } from "./preferences.js";

/** @type {Record<string, () => Promise<{show: (main: HTMLElement, name: string) => Promise<void>}>>} */
const PAGES = {
  "": () => import("./pages/gallery.js"),
  game: () => import("./pages/rules.js"),
  board: () => import("./table/page.js"),
  saves: () => import("./pages/saves.js"),
  invent: () => import("./pages/invent.js"),
  solve: () => import("./solver/page.js"),
  setup: () => import("./pages/setup.js"),
};

function switchTheme() {
  const { dataset } = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = dataset.theme ? dataset.theme === "dark" : prefersDark;
  // Going back to the system's theme follows the system from then on.
  dataset.theme = isDark !== prefersDark ? "" : isDark ? "light" : "dark";
  remember("theme", dataset.theme);
}

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const [, page, name = ""] = location.pathname.split("/");
document.querySelector(".site")?.append(tool("theme", "Light or dark", switchTheme));
for (const link of document.querySelectorAll("nav a")) {
  if (link.getAttribute("href") === `/${page}`) link.setAttribute("aria-current", "page");
}
acceptPgn();

try {
  if (!Object.hasOwn(PAGES, page)) throw new Error("there is no such page");
  await (await PAGES[page]()).show(main, decodeURIComponent(name));
} catch (error) {
  const message = capital(error instanceof Error ? error.message : String(error));
  const home = html("a", { class: "button", href: "/" }, "See all games");
  main.className = "empty";
  fill(main, html("h1", {}, "This cannot be opened"), html("p", { role: "alert" }, message), home);
}
