// Drives the page in Chromium as a user would.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { Server } from "./server.js";

const PATIENCE = 30_000;

export const DESKTOP = { viewport: { width: 1366, height: 820 } };
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
  assert(executablePath, "install Chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until `read` gives what is expected, or something that a pattern matches. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const deadline = Date.now() + PATIENCE; ; await sleep(25)) {
    try {
      return check(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Tab {
  /** What the console has complained of. */
  errors = [];

  constructor(page, server) {
    this.page = page;
    this.server = server;
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (note) => note.type() === "error" && this.errors.push(note.text()));
  }

  static async open(context, server, path) {
    const tab = new Tab(await context.newPage(), server);
    await tab.page.goto(server.url + path);
    await tab.page.locator("main > *:not(noscript)").first().waitFor({ state: "attached" });
    return tab;
  }

  /** The id of the save that the tab shows. */
  async id() {
    await this.page.waitForURL(/\/board\//);
    await this.page.locator("main[data-fen]").waitFor();
    return decodeURIComponent(new URL(this.page.url()).pathname.split("/").at(-1));
  }

  /** `e4`, `e4'` on the second board, or `@` for the first pile in White's hand. */
  place(name) {
    if (name === "@") return this.page.locator('[data-hand^="w"] image').first();
    const [cell, layer] = [name.replace("'", ""), Number(name.endsWith("'"))];
    return this.page.locator(`[data-name="${cell}"][data-layer="${layer}"]`);
  }

  async point(name) {
    const { x, y, width, height } = await this.place(name).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(...names) {
    for (const name of names) await this.page.mouse.click(...(await this.point(name)));
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.point(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.point(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Clicks out moves such as `e2-e4 e7-e5`, and waits for the server to confirm each. */
  async play(moves) {
    for (const move of moves.split(" ")) {
      const fen = await this.fen();
      await this.click(...move.split("-"));
      await eventually(async () => (await this.fen()) !== fen || move, true);
    }
  }

  press(name) {
    const inDialog = this.page.locator("dialog, body:not(:has(dialog))");
    const named = (role) => inDialog.getByRole(role, { name, exact: true });
    return named("button").or(named("link")).click();
  }

  /** Pastes text into the page, or drops it there as a file. */
  hand(type, text, file = "dropped.pgn") {
    const send = ([kind, content, name]) => {
      const data = new DataTransfer();
      data.setData("text", content);
      data.items.add(new File([content], name));
      const paste = new ClipboardEvent(kind, { clipboardData: data });
      document.dispatchEvent(
        kind === "paste" ? paste : new DragEvent(kind, { dataTransfer: data }),
      );
    };
    return this.page.evaluate(send, [type, text, file]);
  }

  fen() {
    return this.page.locator("main").getAttribute("data-fen");
  }

  /** Waits for the text of the elements that match, joined by spaces. */
  shows(selector, expected) {
    const read = async () => (await this.page.locator(selector).allTextContents()).join(" ");
    return eventually(read, expected);
  }

  counts(selector, expected) {
    return eventually(() => this.page.locator(selector).count(), expected);
  }

  /** Waits for the main line of the score sheet. */
  lists(moves) {
    return this.shows(".move-list .row .san", moves);
  }

  /** Accepts console errors that the test has provoked, and insists that there were some. */
  async forgive(pattern) {
    await eventually(() => this.errors.some((error) => pattern.test(error)), true);
    this.errors = this.errors.filter((error) => !pattern.test(error));
  }
}

/** Gives a file's tests one server and one browser. A test fails on any console error. */
export function suite() {
  const [server, tabs] = [new Server(), []];
  let browser;
  before(async () => ([browser] = await Promise.all([launch(), server.start()])));
  after(() => Promise.all([browser.close(), server.stop()]));
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(
      tabs.splice(0).flatMap((tab) => tab.errors),
      [],
    );
  });
  const open = async (path, device = DESKTOP) => {
    tabs.push(await Tab.open(await browser.newContext(device), server, path));
    return tabs.at(-1);
  };
  /** Opens a new game between two people, unless `setup` says otherwise. */
  const board = async (game, setup, device) => {
    const players = [0, 1].map(() => ({ name: "", level: null }));
    return open(`/board/${await server.create(game, { players, ...setup })}`, device);
  };
  return { server, open, board };
}
