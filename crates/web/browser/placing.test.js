// Moves that bring a piece onto the board, or change one where it stands.

import { test } from "node:test";
import { eventually, suite } from "./kit.js";

const { server, board } = suite();

test("a piece enters behind a move, or behind either piece of a castling", async () => {
  const tab = await board("seirawan", { fen: "1n2k3/8/8/8/8/8/8/4K2R[Hh] w Kb" });
  await tab.click("e1", "g1");
  await tab.press("Hawk enters on h1");
  await tab.lists("O-O/Hh1");
  await tab.click("b8", "d7");
  await tab.press("Knight");
  await tab.lists("O-O/Hh1 Nd7");
});

test("a stone is placed with one click, and jumps with two", async () => {
  const tab = await board("ataxx");
  await tab.play("b6 a1-a3 b5");
  await tab.lists("P@b6 Pa3 P@b5");
  await tab.play("a4");
  await eventually(() => tab.fen(), /^P5p\/1P5\/1p5\/p6\/p6/);
});

test("a pawn promotes in place by a second click", async () => {
  const tab = await board("sittuyin", { fen: "k7/8/8/4P3/8/8/8/K6R[] w" });
  await tab.click("e5", "e5");
  await tab.press("General");
  await tab.lists("e5=F");
});

test("a wall that takes the place of a move is asked for by a button", async () => {
  server.write(
    "games/sinking.toml",
    'extends = "chess"\nwalls = { place = "edge", instead = true }',
  );
  const tab = await board("sinking");
  await tab.press("Place a wall");
  await eventually(() => tab.fen(), /owed=edge/);
  await tab.play("a3");
  await eventually(() => tab.fen(), /\/\*7\/PPPPPPPP\/RNBQKBNR b/);
});
