// Side effects that leave a choice, attributes, and pieces that wait off the board.

import { test } from "node:test";
import { eventually, suite } from "./kit.js";

const { board, open } = suite();

test("the cell of a rebirth is clicked, and its promotion picked", async () => {
  const tab = await board("super-circe", { fen: "7k/8/8/p6n/8/8/6K1/R6R w" });
  await tab.click("a1", "a5", "c1");
  await tab.press("Knight");
  await tab.lists("Rxa5/c1/N");
  await tab.play("h8-g8 h1-h5-h5");
  await tab.lists("Rxa5/c1/N Kg8 Rhxh5");
});

test("a captor may be the piece that is chosen", async () => {
  const tab = await board("breton", { fen: "7k/8/8/n7/8/1N6/8/1N5K w" });
  await tab.play("b3-a5-a5");
  await tab.lists("Nxa5/a5");
});

test("a ghost is shown under its cell until it comes back", async () => {
  const tab = await board("ghost", { fen: "7k/8/8/n7/8/8/8/R6K w" });
  await tab.play("a1-a5");
  await tab.counts('[data-under="a5"]', 1);
  await tab.play("h8-g8 a5-a1");
  await tab.counts("[data-under]", 0);
  await tab.counts('[data-on="a5"] [data-piece$=":u"]', 1);
});

test("the editor gives a piece an attribute and takes it away", async () => {
  const tab = await open("/setup?game=attributes");
  const fen = () => tab.page.getByLabel("FEN").inputValue();
  await eventually(fen, /RNBQKBNR/);
  await tab.press("Mark as chameleon");
  await tab.click("b1");
  await eventually(fen, /RN\{c\}BQKBNR/);
  await tab.click("b1");
  await eventually(fen, /RNBQKBNR/);
});
