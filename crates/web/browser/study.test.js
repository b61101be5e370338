// Analysis, the position editor, and saved games.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { eventually, suite } from "./kit.js";

const { server, open, board } = suite();
const analysis = (game, fen) => board(game, { players: null, fen });

test("variations and comments are made, promoted, saved and deleted", async () => {
  const tab = await analysis("chess");
  const id = await tab.id();
  await tab.page.getByRole("switch").uncheck();
  await tab.play("e2-e4 e7-e5");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.shows(".status", "Black to move");
  await tab.play("c7-c5");
  await tab.page.getByLabel("Comment").fill("The {Sicilian} <b>");
  await tab.press("!?");
  await tab.shows(".variation .san", "c5!?");
  await tab.page.reload();
  await tab.shows(".variation .comment", "The {Sicilian} <b> ");
  await tab.shows(".current", "1…c5!?");
  await tab.press("Make this the main line");
  await tab.lists("e4 c5!?");
  assert.match(server.movetext(id), /^1\. e4 c5 \$5 \{.*\} \(1\.\.\. e5\) \*$/);
  await tab.press("Delete from this move");
  await tab.lists("e4 e5");
});

test("a tablebase gives each move's exact value", async () => {
  const env = { ...process.env, HETERODOX_HOME: server.home };
  execFileSync(server.process.spawnfile, ["tablebase", "build", "chess", "KRvK"], { env });
  const tab = await analysis("chess", "7k/8/6K1/8/8/8/8/R7 w");
  await tab.counts(".exact button", 20);
  await tab.shows(".exact button:first-child", "Ra8#win in 1");
  await tab.page.locator(".exact button").first().click();
  await tab.lists("Ra8#");
});

test("the best lines show with an arrow and the bar, and can be played", async () => {
  const tab = await analysis("chess", "r5k1/8/8/8/8/8/5PPP/6K1 b");
  await tab.shows(".score", "#-1");
  await tab.counts(".line", 3);
  await tab.counts(".arrow.best", 1);
  assert.equal(await tab.page.getByRole("meter").getAttribute("aria-valuenow"), "0");
  await tab.page.locator(".line .move").first().click();
  await tab.lists("Ra1#");
});

test("a finished game is reviewed in a copy, and its blunder is marked for good", async () => {
  const tab = await board("chess");
  const played = await tab.id();
  await tab.play("f2-f3 e7-e5 g2-g4 d8-h4");
  await tab.press("Analyse");
  await tab.press("Review the game");
  await tab.lists(/g4\?\? Qh4#$/);
  await tab.counts(".review .button:visible", 0);
  await tab.page.reload();
  await tab.shows(".move.blunder .san", /g4\?\?/);
  await eventually(async () => (await tab.page.locator(".graph circle.blunder").count()) > 0, true);
  assert.equal(server.movetext(played), "1. f3 e5 2. g4 Qh4# 0-1");
});

test("a position is set up by hand, refused while it is illegal, and analysed", async () => {
  const tab = await open("/setup?game=crazyhouse");
  const fen = () => tab.page.getByLabel("FEN").inputValue();
  await eventually(fen, /RNBQKBNR\[\] w KQkq/);
  await tab.press("Clear the board");
  await tab.shows(".fault", /White has no royal piece/);
  for (const [piece, cell] of Object.entries({
    "White King": "e1",
    "Black King": "e8",
    "White Rook": "h1",
  })) {
    await tab.press(piece);
    await tab.click(cell);
  }
  await tab.page.locator("[data-tray]").first().click();
  await tab.press("Move pieces");
  await tab.drag("e8", "d7");
  await tab.page.getByLabel("To move").selectOption("Black");
  await eventually(fen, "8/3k4/8/8/8/8/8/4K2R[R] b K - 0 1");
  await tab.press("Analyse");
  await tab.id();
  assert.equal(await tab.fen(), "8/3k4/8/8/8/8/8/4K2R[R] b K - 0 1");
});

test("a save is downloaded, and opens by the picker after its game is gone", async () => {
  const rules = 'name = "Gone"\nextends = "chess"\n[pieces]\nN.moves = "C"\n';
  server.write("games/gone.toml", rules);
  const tab = await board("gone");
  await tab.play("b1-c4");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("Download")]);
  const buffer = readFileSync(await download.path());
  assert.match(String(buffer), /\[HeterodoxFormat "1"\]/);
  server.write("games/gone.toml", 'name = "Changed"\nextends = "chess"\n');
  await tab.press("Saved");
  await tab.page
    .locator("[type=file]")
    .setInputFiles({ name: "gone.pgn", mimeType: "text/plain", buffer });
  await tab.id();
  await tab.play("g8-f5");
  await tab.lists("Nc4 Nf5");
});

test("PGN is pasted or dropped, and a faulty one is refused with its line", async () => {
  const tab = await open("/saves");
  await tab.hand("drop", '1. a3 *\n\n[White "A"]\n\n1. e4 e4');
  await tab.shows("dialog", /^1 game opened, 1 notdropped.pgn:5: move 1 by Black: `e4`/);
  await tab.press("Close");
  await tab.lists("a3");
  await tab.hand("paste", "1. d4 d5 (1... Nf6) 2. c4 1-0");
  await tab.lists("d4 d5 c4");
  await tab.hand("drop", '\ufeff[Variant "Crazyhouse"]\r\n\r\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *\r\n');
  await tab.lists("e4 d5 exd5 Qxd5 P@e4");
});

test("the list reopens a game, and deletes it", async () => {
  const tab = await board("grand");
  const id = await tab.id();
  await tab.play("e3-e5");
  await tab.press("Saved");
  await tab.shows(".save:first-child", /^Grand Chess In progressWhite – Black1 move/);
  await tab.press("Grand Chess");
  await tab.lists("e5");
  await tab.press("Saved");
  await tab.page.locator(".save").first().getByLabel("Delete").click();
  await tab.press("Delete");
  await eventually(async () => (await server.api("saves")).some((save) => save.id === id), false);
});
