import { test } from "node:test";
import { suite } from "./kit.js";

const { server, open } = suite();

const SAVE = `Mine:Capablanca Chess\r
$player1 = “Ada”\r
#mood = 3\r
change-piece-name("Chancellor", "Marshall", "M")\r
{ e2e4 e7e5 h1g3 }`;

test("a ChessV file is dropped, pasted or picked, and a faulty one is refused", async () => {
  const tab = await open("/saves");
  await tab.hand("drop", "Orthodox Chess\n\n{ e2e5 }", "dropped.sgf");
  await tab.shows(".toast", /^Dropped.sgf:3: move 1: `e2e5`/);
  await tab.forgive(/400/);
  await tab.hand("drop", SAVE, "dropped.sgf");
  await tab.lists("e4 e5 Mg3");
  await tab.shows(".toast", /^Warning: dropped.sgf:3: unknown variable `#mood`/);
  await tab.play("h8-g6");
  await tab.lists("e4 e5 Mg3 Mg6");
  await tab.hand("paste", "Shatranj\n{ c1e3 }");
  await tab.lists("Ee3");

  await tab.press("Saved");
  const buffer = Buffer.from("Chess\nMoves = {\nd2d4 g8f6\n}");
  await tab.page
    .locator("input[type=file]")
    .setInputFiles({ name: "second.sgf", mimeType: "text/plain", buffer });
  await tab.lists("d4 Nf6");
});

test("a saved game in the games folder starts with its moves", async () => {
  server.write("games/kept.sgf", SAVE);
  const tab = await open(`/board/${await server.create("kept")}`);
  await tab.lists("e4 e5 Mg3");
});
