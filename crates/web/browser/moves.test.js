// Entering every kind of move on the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, eventually, suite } from "./kit.js";

const { board } = suite();
const placement = async (tab) => (await tab.fen()).split(" ")[0];

/** A Chu Shogi position with the two kings, and the given sixth, seventh and eighth ranks. */
const chu = (...ranks) => ({
  fen: `k11/12/12/12/${ranks.toReversed().join("/")}/12/12/12/12/11K w`,
});

test("a piece is dragged or clicked, and shows its targets", async () => {
  const tab = await board("chess");
  await tab.click("g1");
  await tab.counts(".target circle", 2);
  await tab.shows(".inspector h3", "Knight");
  await tab.drag("e2", "e4");
  await tab.lists("e4");
  await tab.counts(".last path", 2);
  await tab.drag("e7", "e3");
  await tab.play("f7-f6 d1-h5");
  await tab.lists("e4 f6 Qh5+");
  await tab.counts(".checker circle, .checked circle", 2);
  await tab.click("a7", "a6");
  await tab.shows(".toast", /leave the mover in check/);
});

test("a move is made by touch, also on a flipped board", async () => {
  const tab = await board("chess", {}, PHONE);
  for (const cell of ["e2", "e4"]) await tab.page.touchscreen.tap(...(await tab.point(cell)));
  await tab.lists("e4");
  await tab.press("Flip the board");
  assert((await tab.point("a1"))[1] < (await tab.point("a8"))[1]);
  for (const cell of ["c7", "c5"]) await tab.page.touchscreen.tap(...(await tab.point(cell)));
  await tab.lists("e4 c5");
});

test("a move is made with the arrow keys, or typed", async () => {
  const tab = await board("chess");
  await tab.page.locator(".board > svg").focus();
  for (const key of ["ArrowRight", "Enter", "ArrowUp", "ArrowUp", "ArrowRight", "Enter"]) {
    await tab.page.keyboard.press(key);
  }
  await tab.lists("Nc3");
  await tab.page.keyboard.type("mKe7\n");
  await tab.shows(".toast", /`Ke7` is not a move that Black can make/);
  await tab.page.keyboard.type("d5\n");
  await tab.lists("Nc3 d5");
});

test("a promotion is chosen on the board, or called off", async () => {
  const tab = await board("chess", { fen: "7k/P6p/8/8/8/8/8/K7 w" });
  await tab.click("a7", "a8");
  await tab.shows(".choices button", "Queen Rook Bishop Knight");
  await tab.page.keyboard.press("Escape");
  await tab.counts(".choices", 0);
  await tab.drag("a7", "a8");
  await tab.press("Knight");
  await tab.lists("a8=N");
});

test("the king castles onto his target or his partner, with a choice if there is one", async () => {
  const tab = await board("chess", { fen: "r3k2r/8/8/8/8/8/8/R3K2R w KQkq" });
  await tab.play("e1-g1 e8-a8");
  await tab.lists("O-O O-O-O");
  const flexible = await board("grotesque", { fen: "4k5/10/10/10/10/10/10/R3K4R w KQ" });
  await flexible.click("e1", "j1");
  await flexible.shows(".choices button", "O-O/g1 O-O/h1 O-O/i1");
  await flexible.press("O-O/h1");
  await eventually(() => placement(flexible), "4k5/10/10/10/10/10/10/R5RK2");
});

test("Alice: the men cross between the boards, down to the shortest mate", async () => {
  const tab = await board("alice");
  await tab.play("e2-e4 d7-d5 f1-e2 d5'-e4' e2'-b5'");
  await tab.lists("e4 d5 Be2 dxe4 Bb5#");
  await tab.shows(".status", /White wins by checkmate/);
});

test("Glinski: the fool's mate on hexagons", async () => {
  const tab = await board("glinski");
  await tab.play("e1-c3 e10-c6 b1-b2 b7-b6 f3-b1 e7-e6 c3-f9");
  await tab.shows(".status", /White wins by checkmate/);
});

test("Circular: a rook goes round the ring", async () => {
  const tab = await board("circular", { fen: "3k4/8/8/8/P7/8/8/R3K3 w" });
  await tab.play("a1-h5");
  assert.equal(await placement(tab), "3k4/8/8/7R/P7/8/8/4K3");
});

test("Shogi: a bishop captures, promotes by choice, and is dropped", async () => {
  const tab = await board("shogi");
  await tab.play("c3-c4 g7-g6");
  await tab.click("b2", "h8");
  assert.deepEqual((await tab.page.locator(".choices span").allTextContents()).sort(), [
    "Bishop",
    "Dragon Horse",
  ]);
  await tab.press("Dragon Horse");
  await tab.shows(".status", "Black to move");
  await tab.play("g9-h8");
  await tab.counts("[data-hand]", 2);
  await tab.drag("@", "e5");
  await tab.shows(".move.current .san", "B@e5");
  await tab.counts("[data-hand]", 1);
});

test("Ultima: a pinch shows its victim, and a frozen man may give itself up", async () => {
  const tab = await board("ultima", { fen: "7k/8/8/2Pw4/8/8/4P1Ip/K7 w" });
  await tab.counts(".frozen path", 1);
  await tab.click("e2");
  await tab.page.mouse.move(...(await tab.point("e5")));
  await tab.counts(".victim path", 1);
  await tab.play("e5");
  await tab.click("h2", "h2");
  await tab.press("Remove");
  await eventually(() => placement(tab), "7k/8/8/2P1P3/8/8/6I1/K7");
});

test("Progressive: the turn's progress shows, and the series mates", async () => {
  const tab = await board("progressive");
  await tab.play("e2-e4 e7-e5");
  await tab.shows(".status", "Black to moveMove 2 of 2");
  await tab.play("a7-a6 f1-c4 d1-h5");
  await tab.shows(".status", "White to moveMove 3 of 3");
  await tab.play("h5-f7");
  await tab.shows(".status", /White wins by checkmate/);
  await tab.counts(".move-list .row", 3);
});

test("Chu: the lion captures twice, captures and returns, stops halfway, or passes", async () => {
  const tab = await board("chu-shogi", chu("5N6", "5g6", "5g6"));
  const endings = { f8: "5N6/12/12", f6: "5g6/12/5N6", f7: "5g6/5N6/12" };
  for (const [last, ranks] of Object.entries(endings)) {
    await tab.click("f6", "f7");
    await tab.shows(".prompt", /Go on to a marked cell, or click the piece to stop here/);
    await tab.play(last);
    assert.equal((await placement(tab)).split("/").slice(4, 7).join("/"), ranks);
    await tab.press("Take back");
    await tab.lists("");
  }
  await tab.press("Pass");
  await tab.lists("--");
});

test("the board ends up showing a rebirth and an explosion, forwards and back", async () => {
  const men = (tab) => tab.page.locator(".men > g").count();
  const circe = await board("circe", { fen: "4k3/8/8/3n4/8/8/8/3RK3 w" });
  await circe.play("d1-d5");
  await circe.counts('.men [data-on="g8"]', 1);
  const atomic = await board("atomic", { fen: "4k3/8/2b5/3n4/8/8/7P/3RK3 w" });
  await atomic.play("d1-d5");
  await eventually(() => men(atomic), 3);
  await atomic.page.keyboard.press("ArrowLeft");
  await eventually(() => men(atomic), 6);
});

test("a third click picks an extra victim, or the place for a displaced friend", async () => {
  const fen = "8rk/10/10/10/10/10/R5p3/10/10/V7FK w";
  const ox = await board("odins-rune", { fen });
  await ox.play("i1-h3-g4");
  await ox.lists("Fh3/xg4");
  const valkyrie = await board("odins-rune", { fen });
  await valkyrie.play("a1-a4-a2");
  await valkyrie.lists("Va4/a2");
});

test("two friends switch from either end, and a second click changes a form", async () => {
  const switching = await board("switching");
  await switching.play("c1-b1 b8-c8");
  await switching.lists("Nc1/b1 Nc8/b8");
  const polymorph = await board("polymorph");
  await polymorph.click("b1", "b1");
  await polymorph.shows(".choices button", "Bishop Bishight Knishop");
  await polymorph.press("Knishop");
  await polymorph.lists("Nb1=S");
});
