// Prisons, pieces with two faces, and matches on two boards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, suite } from "./kit.js";
import { engine, person } from "./server.js";

const { server, open, board } = suite();

/** Clicks cells, or `@` for the first pile in Black's hand, on one board of a match. */
async function click(tab, letter, ...names) {
  for (const name of names) {
    const selector = name === "@" ? '[data-hand^="b"] image' : `[data-name="${name}"]`;
    const box = await tab.page.locator(`[data-board=${letter}] ${selector}`).first().boundingBox();
    await tab.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  }
}

test("prisoners are exchanged by clicking one in each prison", async () => {
  const tab = await board("hostage", { fen: "4k3/8/8/8/8/8/8/4K3[#Bq] w" });
  for (const pile of ["b", "w"]) await tab.page.locator(`[data-hand^="${pile}"] image`).click();
  await tab.click("c3");
  await tab.lists("(Q-B)B@c3");
  await eventually(() => tab.fen(), /2B5\/8\/4K3\[q\] b/);
});

test("a piece with two faces is dropped with the one that is chosen", async () => {
  const tab = await board("micro-shogi", { fen: "k3/4/4/4/3K[R] w" });
  await tab.click("@", "c2");
  await tab.press("Gold General");
  await tab.lists("+R@c2");
});

test("a captor withdraws pieces one click at a time, until it is done", async () => {
  const tab = await board("sabbatical", { fen: "k7/8/8/3p4/8/2N5/8/4K2R[] w" });
  await tab.play("c3-d5 d5");
  await tab.press("Done");
  await eventually(() => tab.fen(), /4K2R\[N\] b/);
});

test("a capture on one board is dropped on the other, and the match reopens", async () => {
  const tab = await open("/game/bughouse");
  await tab.press("Play");
  for (const seat of ["Black A", "White B", "Black B"])
    await tab.page.getByLabel(seat).selectOption("A person");
  await tab.press("Set up the boards");
  await tab.press("Start");
  await tab.counts(".clock.running", 2);
  for (const [count, move] of ["B d2 d4", "A e2 e4", "A d7 d5", "A e4 d5", "B @ e4"].entries()) {
    await click(tab, ...move.split(" "));
    await tab.counts(".log .move", count + 1);
  }
  await tab.page.reload();
  await tab.shows(".log .move", "1B. d4 1A. e4 1a. d5 2A. exd5 1b. P@e4");
  await tab.press("Previous move");
  await tab.counts('[data-board=B] [data-hand^="b"]', 1);
  await tab.press("White A and Black B resign");
  await tab.press("Resign");
  await tab.shows(".status", "0-1Black A and White B win by resignation on board A");
  await tab.press("Saved");
  await tab.shows(".save:first-child p", /^White A & Black B – Black A & White B 0-1/);
});

test("engines play on both boards until a flag falls", async () => {
  const seats = [engine(1), person(), engine(1), engine(1)];
  const id = await server.create("bughouse", { seats, clock: [3, 0] });
  const tab = await open(`/board/${id}`);
  await tab.press("Start");
  await tab.shows(".status", /time forfeit|checkmate/);
  assert.match(server.movetext(id), /^(?=.*1A\. )(?=.*1b\. )(?!.*1a\. )/);
});
