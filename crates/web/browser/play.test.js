// Games against the engine, and what must survive a crash, a reload or a second tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, suite } from "./kit.js";
import { engine, person } from "./server.js";

const { server, open, board } = suite();

/** Walks the king up the board, or else moves whatever can move. */
async function blunder(tab) {
  const men = await tab.page
    .locator('.men [data-on]:has([data-piece^="w"])')
    .evaluateAll((all) => all.map((man) => [man.firstChild.dataset.piece, man.dataset.on]));
  for (const [, cell] of men.sort()) {
    await tab.click(cell);
    const marks = await tab.page.locator(".target circle, .capture circle").all();
    const boxes = await Promise.all(marks.map((mark) => mark.boundingBox()));
    const [box] = boxes.sort((one, other) => one.y - other.y);
    if (!box) continue;
    const fen = await tab.fen();
    await tab.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    if (await tab.page.locator(".choices").count())
      await tab.page.locator(".choices button").first().click();
    return eventually(async () => (await tab.fen()) !== fen, true);
  }
  assert.fail("the board offers no move");
}

test("a game is chosen in the gallery and played to its end against the engine", async () => {
  const tab = await open("/");
  await tab.page.locator('.card:has(h2 a:text-is("Chess")) button').click();
  await tab.page.getByRole("radio", { name: "6" }).first().check();
  await tab.press("Start the game");
  const id = await tab.id();
  for (;;) {
    await tab.shows(".status", /Your move|wins|Draw/);
    if (await tab.page.locator(".result").count()) break;
    await blunder(tab);
  }
  await tab.shows(".status", "0–1Black wins by checkmate");
  assert.match(server.movetext(id), /# 0-1$/);
  await tab.press("Rematch");
  await tab.shows(".seat.top", "HeterodoxLevel 6");
  await tab.counts(".flipped .move", 1);
});

test("hint, take-back, a declined draw and resignation", async () => {
  const fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w kq";
  const tab = await board("chess", { fen, players: [person(), engine(1)] });
  await tab.press("Hint");
  await tab.counts(".arrow.hint", 1);
  await tab.play("e2-e3");
  await tab.counts(".move-list .move", 2);
  await tab.press("Take back");
  await tab.lists("");
  await tab.press("Draw");
  await tab.shows(".toast", "The engine declines the draw");
  await tab.press("Resign");
  await tab.press("Resign");
  await tab.shows(".status", "0–1Black wins by resignation");
  await tab.page.reload();
  await tab.shows(".status", "0–1Black wins by resignation");
});

test("a losing engine accepts a draw", async () => {
  const tab = await board("chess", {
    fen: "4k3/8/8/8/8/8/PPPP4/RNBQK3 w",
    players: [person(), engine(8)],
  });
  await tab.press("Draw");
  await tab.shows(".status", "½–½Draw by agreement");
});

test("a move planned while the engine thinks is played at once", async () => {
  const tab = await board("chess", { players: [person(), engine(8)] });
  await tab.click("a2", "a3", "h2", "h3");
  await tab.counts(".premove path", 2);
  await tab.lists(/^a3 \S+ h3/);
});

test("two engines play until they are paused", async () => {
  const tab = await board("shatranj", { players: [engine(1), engine(2)] });
  await tab.lists(/\S+ \S+ \S+/);
  await tab.press("Pause");
  await tab.shows(".status", "Paused");
  const fen = await tab.fen();
  await sleep(800);
  assert.equal(await tab.fen(), fen);
  await tab.press("Resume");
  await eventually(async () => (await tab.fen()) !== fen, true);
});

test("the clocks add their increment, survive a reload, and end the game", async () => {
  const tab = await board("chess", { clock: [5, 60] });
  await tab.play("e2-e4 e7-e5 g1-f3");
  await tab.shows(".bottom .clock", /^01:0[0-4]$/);
  await tab.page.reload();
  await tab.shows(".status", "1–0White wins by time forfeit");
  await tab.shows(".top .clock", "00:00.0");
});

test("a game's option is chosen in the dialog", async () => {
  const tab = await open("/game/chess960");
  await tab.press("Play");
  await tab.page.getByLabel("Number").fill("0");
  await tab.press("Start the game");
  await tab.id();
  assert.match(await tab.fen(), /^bbqnnrkr\//);
});

test("killing the server loses no move, not even one made while it is down", async () => {
  const tab = await board("chess");
  const id = await tab.id();
  await tab.play("e2-e4 e7-e5");
  await server.kill();
  assert.equal(server.movetext(id), "1. e4 e5 *");
  await tab.counts(".banner:visible", 1);
  await tab.click("g1", "f3");
  await tab.forgive(/ERR_CONNECTION_REFUSED/);
  await server.start();
  await tab.lists("e4 e5 Nf3");
  await tab.counts(".banner:visible", 0);
  await tab.play("b8-c6");
  await tab.page.reload();
  await tab.lists("e4 e5 Nf3 Nc6");
  tab.errors = tab.errors.filter((error) => !error.includes("ERR_CONNECTION_REFUSED"));
});

test("two tabs follow each other, and only one of two rival moves is played", async () => {
  const one = await board("chess");
  const id = await one.id();
  const other = await open(`/board/${id}`);
  await one.play("e2-e4");
  await other.lists("e4");
  // The server is frozen, so that each tab moves before it hears of the other's move.
  server.process.kill("SIGSTOP");
  await one.click("e7", "e5");
  await other.click("c7", "c5");
  server.process.kill("SIGCONT");
  await eventually(() => server.movetext(id), /^1\. e4 [ce]5 \*$/);
  const reply = server.movetext(id).split(" ")[2];
  await (reply === "e5" ? other : one).shows(".toast", /moved on/);
  for (const tab of [one, other]) {
    await tab.lists(`e4 ${reply}`);
    await tab.counts('.men [data-on$="5"]', 1);
    await tab.counts(`.men [data-on="${reply}"]`, 1);
  }
});

test("a move that another program adds to the file is not overwritten", async () => {
  const tab = await board("chess");
  const id = await tab.id();
  await tab.play("e2-e4");
  server.write(`saves/${id}.pgn`, server.read(`saves/${id}.pgn`).replace("e4 *", "e4 d5 *"));
  await tab.click("e7", "e5");
  await tab.lists("e4 d5");
});

test("a file that can no longer be read is not overwritten", async () => {
  const tab = await board("chess");
  const file = `saves/${await tab.id()}.pgn`;
  server.write(file, "\0");
  await tab.click("e2", "e4");
  await tab.shows(".toast", /not a text file/);
  await eventually(() => server.read(file), "\0");
});

test("closing a tab stops its search, in a game or an analysis", async () => {
  for (const players of [[engine(8), engine(8)], null]) {
    const tab = await board("capablanca", { players });
    await eventually(() => server.searches(), 1);
    await tab.page.close();
    await sleep(400);
    await eventually(() => server.searches(), 0);
    await sleep(400);
    assert.equal(await server.searches(), 0);
  }
});
