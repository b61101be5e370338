// Moves with follow-ups, and shots.

import { test } from "node:test";
import { eventually, suite } from "./kit.js";
import { engine, person } from "./server.js";

const { board } = suite();
const against = (level) => ({ players: [person(), engine(level)] });

test("mated pieces are removed by a click, and the last one unasked", async () => {
  const tab = await board("all-mate");
  await tab.play("e2-e4 d7-d5 d2-d4 b8-c6");
  await tab.shows(".prompt", "Remove a mated piece.");
  await tab.counts(".capture circle", 2);
  await tab.click("d5");
  await tab.shows(".toast", /mated pieces must be removed/);
  await tab.click("e4");
  await tab.lists("e4 d5 d4 Nc6*e4,d4");
});

test("an enemy pawn is pushed, and its owner promotes it", async () => {
  const tab = await board("avalanche", { fen: "7k/7p/8/8/8/8/p7/4K3 w" });
  await tab.play("e1-f2 a2-a1");
  await tab.shows(".choices button", "Queen Rook Bishop Knight");
  await tab.press("Knight");
  await tab.lists("Kf2/a1=N");
});

test("a move is refused, or one of two is allowed", async () => {
  const tab = await board("refusal");
  await tab.play("e2-e4");
  await tab.counts(".arrow.offers", 1);
  await tab.press("Refuse e4");
  await tab.counts(".arrow.declined", 1);
  await tab.play("d2-d4");
  await tab.lists("(e4)d4");
  const other = await board("compromise");
  await other.play("e2-e4 d2-d4");
  await other.press("Allow e4");
  await other.lists("(d4)e4");
});

test("the engine answers an offer and then makes its own", async () => {
  const tab = await board("compromise", against(2));
  await tab.play("e2-e4 d2-d4");
  await tab.counts(".answers button", 2);
  await tab.page.locator(".answers button").first().click();
  await tab.shows(".move-list .row .san", /^\([de]4\)[de]4 \(\w+\)\w+$/);
});

test("the duck is placed, the engine places it too, and a take-back undoes both", async () => {
  const tab = await board("duck", against(2));
  const start = await tab.id().then(() => tab.fen());
  await tab.play("e2-e4 e6");
  await tab.shows(".move-list .row .san", /^e4,e6 \w+,\w+$/);
  await tab.press("Take back");
  await eventually(() => tab.fen(), start);
});

test("a shot is made by any piece that can make it", async () => {
  const tab = await board("rifle", { fen: "4k3/8/8/3p4/4P3/2N5/8/4K3 w" });
  await tab.play("e4-d5");
  await eventually(() => tab.fen(), /^4k3\/8\/8\/8\/4P3\/2N5/);
});
