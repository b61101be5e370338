// Every game, with search and filters.

import { gameUrl, post, reporting, request, withQuery } from "../api.js";
import { capital, counted, entitle, fill, html } from "../dom.js";
import { newGame } from "../parts/new-game.js";
import { button, menu, options, provisionalBadge } from "../parts/widgets.js";

/** @import { About, Catalogue } from "../types.js" */
/** @typedef {{board?: string, rules?: string[], relatives?: string[], error?: string}} Traits */

/** Text without its letter case and accents. @param {string} text */
const plain = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/ł/gi, "l").toLowerCase();

/** @param {{about: About, own: boolean}} game */
function card({ about, own }) {
  const { id, name, inventor, year, summary, aliases, provisional } = about;
  const rules = { game: id };
  const play = reporting(async () => newGame(await post("variant", { rules }), rules));
  const src = withQuery("/api/thumbnail", rules);
  const line = html("p", {}, summary);
  const kin = html("p", { class: "faint relatives" });
  const element = html(
    "article",
    { class: "card" },
    html("div", { class: "thumbnail" }, html("img", { loading: "lazy", src, alt: "" })),
    html("h2", {}, html("a", { href: gameUrl(id) }, name)),
    html("p", { class: "faint" }, capital([inventor, year].filter(Boolean).join(", "))),
    line,
    kin,
    html(
      "footer",
      {},
      button("Play", play, { icon: "play" }),
      provisionalBadge(provisional),
      own && html("span", { class: "badge" }, "Yours"),
    ),
  );
  return {
    id,
    element,
    line,
    kin,
    names: [id, name, ...aliases].map(plain),
    words: plain([id, name, ...aliases, inventor, year, summary].join(" ")),
  };
}

/** The values that occur, each with how often. @param {string} any @param {(string | undefined)[]} values */
function choices(any, values) {
  const distinct = [...new Set(values)].flatMap((value) => value ?? []).sort();
  const count = (/** @type {string} */ value) => values.filter((other) => other === value).length;
  return [["", any], ...distinct.map((value) => [value, `${capital(value)} (${count(value)})`])];
}

/** @param {HTMLElement} main */
export async function show(main) {
  /** @type {Catalogue} */
  const { games, errors } = await request("games");
  const cards = games
    .toSorted((one, other) => one.about.name.localeCompare(other.about.name))
    .map(card);
  /** @type {Map<string, Traits>} */
  let traits = new Map();
  const asked = new URLSearchParams(location.search);
  const search = html("input", {
    type: "search",
    placeholder: "Search by name, inventor or rule",
    "aria-label": "Search",
    value: asked.get("q"),
  });
  const board = menu({ "aria-label": "Board" }, [["", "Any board"]]);
  const rule = menu({ "aria-label": "Kind of rule" }, [["", "Any rules"]]);
  const count = html("span", { class: "faint", role: "status" });

  const filter = () => {
    const words = plain(search.value).split(/\s+/);
    for (const { id, element, names, words: text } of cards) {
      const { board: shape, rules = [] } = traits.get(id) ?? {};
      const isFound = words.every((word) => `${text} ${rules.join(" ")}`.includes(word));
      const fits =
        (!board.value || board.value === shape) && (!rule.value || rules.includes(rule.value));
      element.hidden = !isFound || !fits;
      element.classList.toggle("named", names.includes(words.join(" ").trim()));
    }
    count.textContent = counted(cards.filter(({ element }) => !element.hidden).length, "game");
  };
  const oninput = () => {
    filter();
    const chosen = Object.entries({ q: search.value, board: board.value, rule: rule.value });
    const query = String(new URLSearchParams(chosen.filter(([, value]) => value)));
    history.replaceState(null, "", query ? `/?${query}` : "/");
  };

  entitle("Games");
  main.className = "gallery";
  fill(
    main,
    html(
      "header",
      { class: "lead" },
      html("h1", {}, "Every kind of chess"),
      html(
        "p",
        {},
        "Play against the engine or a friend, analyse, or ",
        html("a", { href: "/invent" }, "invent your own"),
        ".",
      ),
    ),
    html("div", { class: "filters", oninput }, search, board, rule, count),
    errors.map((error) => html("p", { class: "fault" }, error)),
    html(
      "div",
      { class: "cards" },
      cards.map(({ element }) => element),
    ),
  );
  filter();

  traits = new Map(Object.entries(await request("traits")));
  for (const { about } of games) {
    const { rules = [], ...rest } = traits.get(about.id) ?? {};
    traits.set(about.id, { ...rest, rules: [...new Set([...rules, ...about.tags])] });
  }
  const all = [...traits.values()];
  const boards = choices(
    "Any board",
    all.map((game) => game.board),
  );
  const rules = choices(
    "Any rules",
    all.flatMap((game) => game.rules),
  );
  fill(board, options(boards, asked.get("board")));
  fill(rule, options(rules, asked.get("rule")));
  const names = new Map(games.map(({ about }) => [about.id, about.name]));
  for (const { id, line, kin } of cards) {
    const { error, relatives = [] } = traits.get(id) ?? {};
    const links = relatives.flatMap((other, index) => [
      index ? ", " : "Nearest relatives: ",
      html("a", { href: gameUrl(other) }, names.get(other) ?? other),
    ]);
    fill(kin, links);
    if (error) fill(line, html("span", { class: "fault" }, error));
  }
  filter();
}
