// A match of two teams: both boards, with partners next to each other, and one list of moves.

import { savePath } from "../api.js";
import { capital, entitle, fill, html, isTyping } from "../dom.js";
import { confirmed } from "../parts/notices.js";
import { button, tool } from "../parts/widgets.js";
import { Half } from "./half.js";
import { TEAMS, teamName } from "./seating.js";

/** @import { Send, Teams, Variant } from "../types.js" */

export class TeamScreen {
  #boards = html("div", { class: "halves" });
  #status = html("div", { class: "status", role: "status" });
  #log = html("div", { class: "log" });
  #actions = html("div", { class: "buttons" });
  /** What the buttons were last built for. */
  #offered = "";
  /** The seat at the bottom left. */
  #viewer;
  #halves;
  #teams;
  #send;

  /** @param {HTMLElement} main @param {string} id @param {Send} send @param {Variant} variant @param {Teams} teams */
  constructor(main, id, send, variant, teams) {
    this.#send = send;
    this.#teams = teams;
    this.#halves = [0, 1].map((index) => new Half(index, variant, send));
    this.#viewer = this.#people()[0] ?? 0;
    const steps = /** @type {const} */ ([
      ["first", "First move", "Home", -Infinity],
      ["previous", "Previous move", "ArrowLeft", -1],
      ["next", "Next move", "ArrowRight", 1],
      ["last", "Last move", "End", Infinity],
    ]);
    addEventListener("keydown", (event) => {
      const step = steps.find(([, , key]) => key === event.key);
      if (step && !isTyping(event)) this.#step(step[3]);
    });
    const file = { class: "button", href: `/api/${savePath(id)}`, download: `${id}.pgn` };
    const tools = html(
      "div",
      { class: "tools" },
      steps.map(([name, label, , by]) => tool(name, label, () => this.#step(by))),
      tool("flip", "Flip the boards", () => this.#seat(this.#viewer ^ 1)),
      html("a", file, "PGN"),
    );
    const panel = [this.#status, this.#actions, this.#log, tools];
    main.className = "teams";
    main.style.setProperty("--ratio", String(this.#halves[0].board.ratio));
    fill(main, this.#boards, html("div", { class: "panel" }, panel));
    entitle(variant.about.name);
    this.#seat(this.#viewer);
  }

  /** @param {Teams} teams */
  show(teams) {
    this.#teams = teams;
    const { boards, log, cursor, paused, ending } = teams;
    const isLive = !paused && !ending && cursor === null;
    this.#halves.forEach((half, index) => half.show(boards[index], isLive));
    fill(this.#status, ...this.#words());
    this.#offer();
    const current = (cursor ?? log.length) - 1;
    const moves = log.map(({ seat, text }, index) => {
      const kind = `move${index === current ? " current" : ""}`;
      const onpointerdown = () => this.#send({ type: "goto", moves: index + 1 });
      const column = Number(seat >> 1 !== this.#viewer >> 1);
      return html("span", { class: `${kind} column-${column}`, onpointerdown }, text);
    });
    fill(this.#log, moves);
    if (moves[current]) this.#log.scrollTop = moves[current].offsetTop - this.#log.clientHeight / 2;
  }

  stopClocks() {
    for (const half of this.#halves) half.seats.stopClocks();
  }

  #people() {
    const players = this.#teams.boards.flatMap((board) => board.players);
    return players.flatMap(({ level }, seat) => (level === null ? [seat] : []));
  }

  #words() {
    const { log, cursor, paused, ending, trouble } = this.#teams;
    if (ending) {
      const { score, result, reason } = ending;
      const who = score === 0.5 ? "Draw" : `${teamName(TEAMS[score > 0.5 ? 0 : 1])} win`;
      const sheet = html("strong", { class: "result" }, result.replaceAll("1/2", "½"));
      return [sheet, html("span", {}, reason ? `${who} by ${reason}` : who)];
    }
    if (cursor !== null) return ["An earlier position"];
    if (paused) return [capital(trouble ?? (log.length ? "paused" : "ready"))];
    return ["Both boards are in play"];
  }

  /** The buttons stay put while moves come in, so that a click on one is not lost. */
  #offer() {
    const { log, paused, ending } = this.#teams;
    const label = paused ? (log.length ? "Resume" : "Start") : "Pause";
    if (this.#offered === (this.#offered = ending ? "nothing" : label)) return;
    const pause = () => this.#send({ type: "pause", paused: !paused });
    const teams = TEAMS.filter((team) => team.some((seat) => this.#people().includes(seat)));
    const resign = (/** @type {number[]} */ team) =>
      button(teams.length > 1 ? `${teamName(team)} resign` : "Resign", async () => {
        const seat = team.find((member) => this.#people().includes(member));
        if (await confirmed("Resign the match?", "Resign")) this.#send({ type: "resign", seat });
      });
    const first = button(label, pause, { icon: paused ? "play" : "pause", primary: paused });
    fill(this.#actions, !ending && [first, ...teams.map(resign)]);
  }

  /** @param {number} by */
  #step(by) {
    const { log, cursor } = this.#teams;
    const moves = Math.min(log.length, Math.max(0, (cursor ?? log.length) + by));
    this.#send({ type: "goto", moves });
  }

  /** @param {number} viewer */
  #seat(viewer) {
    this.#viewer = viewer;
    const [own, other] = [this.#halves[viewer >> 1], this.#halves[1 - (viewer >> 1)]];
    own.board.flip(viewer % 2 === 1);
    other.board.flip(viewer % 2 === 0);
    fill(this.#boards, own.root, other.root);
    this.show(this.#teams);
  }
}
