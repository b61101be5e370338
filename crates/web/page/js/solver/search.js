// One search: its socket, its progress and what it finds.

import { reporting } from "../api.js";
import { html } from "../dom.js";
import { toast } from "../parts/notices.js";
import { button, tool } from "../parts/widgets.js";
import { Sheet } from "./sheet.js";

/** @import { News } from "./types.js" */

/** In bytes, as the server has it. */
const LARGEST_MESSAGE = 64 * 1024;

export class Search {
  sheet = new Sheet();
  #bar = html("progress", { "aria-label": "Progress" });
  #state = html("p", { class: "state", role: "status" }, "Waiting for a free search…");
  #stop = button("Stop", () => this.#halt(), { icon: "pause" });
  /** Everything so far, as the command would print it. */
  #text = "";
  #isOver = false;
  #socket;

  /** @param {object} question @param {() => void} edit */
  constructor(question, edit) {
    const message = JSON.stringify(question);
    if (new Blob([message]).size > LARGEST_MESSAGE) {
      throw new Error("this page takes 64 KB at most; `heterodox solve` takes more");
    }
    const copy = reporting(async () => {
      await navigator.clipboard.writeText(this.#text);
      toast("Copied.");
    });
    this.root = html(
      "div",
      { class: "panel results" },
      html(
        "div",
        { class: "buttons" },
        button("Edit", edit, { icon: "edit" }),
        this.#stop,
        tool("copy", "Copy the solutions", copy),
      ),
      this.#state,
      this.#bar,
      this.sheet.list,
      this.sheet.navigation,
    );
    this.#socket = new WebSocket(`ws://${location.host}/api/solver/socket`);
    this.#socket.onopen = () => this.#socket.send(message);
    this.#socket.onmessage = (event) => this.#read(JSON.parse(event.data));
    this.#socket.onclose = () => this.#end("Not finished, so solutions may be missing.");
  }

  close() {
    this.#socket.close();
  }

  #halt() {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send("stop");
    else this.close();
  }

  /** @param {News} news */
  #read(news) {
    this.#text += news.text ?? "";
    if (news.type === "search") {
      this.#state.textContent = "Solving…";
      this.#bar.removeAttribute("value");
      this.sheet.begin(news);
    } else if (news.type === "progress") {
      const { length, done, total, moves } = news;
      const millions = (moves / 1e6).toFixed(1);
      this.#state.textContent = `Length ${length}: ${done} of ${total} searched, ${millions} million moves`;
      this.#bar.value = done / Math.max(total, 1);
    } else if (news.type === "solution") this.sheet.add(news);
    else if (news.type === "report") this.sheet.end(news);
    else if (news.type === "mistake") this.sheet.complain(news.message);
    else if (news.type === "finished") {
      const time = `${news.seconds.toFixed(2)} s`;
      this.#end(
        news.cutShort ? `Incomplete after ${time}: ${news.cutShort}.` : `Finished in ${time}.`,
      );
    }
  }

  /** @param {string} state */
  #end(state) {
    if (this.#isOver) return;
    this.#isOver = this.#bar.hidden = this.#stop.hidden = true;
    this.#state.textContent = state;
  }
}
