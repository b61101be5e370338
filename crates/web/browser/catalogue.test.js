// The gallery, the rules pages and the inventor's editor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, eventually, suite } from "./kit.js";
import { person } from "./server.js";

const { server, open, board } = suite();
const SHOWN = ".card:not([hidden])";

test("the gallery searches, filters, and tells of provisional and broken games", async () => {
  server.write(
    "games/doubtful.toml",
    'name = "Doubtful"\nextends = "chess"\nprovisional = "Who knows"',
  );
  server.write("games/broken.toml", 'name = "Broken"\nextends = "chess"\nstart = "kk?"');
  const tab = await open("/");
  await tab.page.getByLabel("Search").fill("wladyslaw GLINSKI");
  await tab.shows(`${SHOWN} h2`, "Glinski's Hexagonal Chess");
  await tab.page.getByLabel("Search").fill("doubtful");
  await tab.shows(`${SHOWN} .badge`, "Provisional Yours");
  await tab.page.getByLabel("Search").fill("broken");
  await tab.shows(`${SHOWN} .fault`, /broken.toml:3/);
  await tab.page.getByLabel("Search").fill("");
  await tab.page.getByLabel("Board").selectOption("8×8");
  await tab.page.getByLabel("Kind of rule").selectOption("drops");
  await tab.shows(`${SHOWN} h2`, /^(?!.*Mini Shogi).*Crazyhouse/);
  await tab.page.reload();
  await tab.shows(`${SHOWN} h2`, /^(?!.*Mini Shogi).*Crazyhouse/);
});

test("a game that is searched for by its name comes first, on a card like the others", async () => {
  const tab = await open("/?q=shogi");
  const box = (name) => tab.page.locator(`.card:has(h2 a:text-is("${name}"))`).boundingBox();
  await eventually(async () => {
    const [first, second] = [await box("Shogi"), await box("Check Shogi")];
    return [first.x < second.x, first.y - second.y, first.height - second.height];
  }, [true, 0, 0]);
});

test("a rules page draws each piece's moves, and combines games", async () => {
  const tab = await open("/game/capablanca");
  await tab.counts(".piece-card", 8);
  await tab.counts('.piece-card:has(h3:text-is("Knight")) .sign.leap', 8);
  await tab.page.getByLabel("Combine with").selectOption("circe");
  await tab.shows("h1", /Capablanca.* \+ Circe/);
  await tab.shows(".rule-sections", /reborn/);
});

test("a game is invented, corrected, placed by hand, saved and played", async () => {
  const tab = await open("/invent?game=chess");
  const editor = tab.page.getByLabel("Definition");
  await eventually(() => editor.inputValue(), /extends = "chess"/);
  const text =
    'name = "Zebra Chess"\nextends = "chess"\n\n[pieces.Z]\nname = "Zebra"\nmoves = "Z"\n';
  await editor.fill(text.replace("moves", "moevs"));
  await tab.shows(".diagnostics b", "Line 6: ");
  await tab.shows(".editor mark", "moevs");
  await editor.fill(text);
  await tab.counts('.piece-card:has(h3:text-is("Zebra")) .sign', 8);
  await tab.press("White Zebra");
  await tab.click("b1");
  await eventually(
    () => editor.inputValue(),
    /\nstart = "rnbqkbnr\/p{8}\/8\/8\/8\/8\/P{8}\/RZBQKBNR"\n\n\[/,
  );
  await tab.page.reload();
  await tab.press("Save to my games");
  await tab.shows(".desk", /Saved as .*zebra-chess.toml/);
  assert.equal(server.read("games/zebra-chess.toml"), await editor.inputValue());
  await tab.press("Play");
  await tab.press("Start the game");
  await tab.id();
  await tab.play("b1-d4");
  await tab.lists(/^Zd4 \S+$/);
});

test("a draft is playtested, stopped early, and gets a verdict and a report", async () => {
  const tab = await open("/invent?game=chess");
  const editor = tab.page.getByLabel("Definition");
  await eventually(() => editor.inputValue(), /extends = "chess"/);
  await editor.fill('name = "<b>Ladder"\nextends = "chess"\nstart = "7k/8/8/8/8/8/R7/1R2K3"');
  await tab.press("Playtest");
  await tab.press("Start");
  await tab.shows("dialog [role=status]", /^\d\d+ games/);
  await tab.press("Stop");
  await tab.shows("dialog h3", "<b>Ladder is flawed: a forced win.");
  const opened = tab.page.context().waitForEvent("page");
  await tab.page.getByRole("link", { name: "Open the report" }).click();
  const verdict = (await opened).locator(".verdict");
  assert.match(await verdict.innerText(), /White has a forced win in 2 moves/);
  assert.equal(await verdict.evaluate((box) => getComputedStyle(box).borderLeftWidth), "6px");
});

test("a draft is learned, stopped early, and its pieces are valued", async () => {
  const tab = await open("/invent?game=chess");
  const editor = tab.page.getByLabel("Definition");
  await eventually(() => editor.inputValue(), /extends = "chess"/);
  await editor.fill(
    'name = "Odd"\nextends = "chess"\npieces.N = { name = "<i>Camel", moves = "C" }',
  );
  await tab.press("Learn this game");
  await tab.press("Start");
  await tab.shows("dialog [role=status]", /^\d+ games? played/);
  await tab.press("Stop");
  await tab.shows("dialog h3", /weights/);
  await tab.shows("dialog .values", /<i>Camel\s*\d\.\d\d/);
});

test("the editor goes on when the browser's storage is full, and says so", async () => {
  const tab = await open("/invent");
  await tab.counts(".array .men > g", 32);
  await tab.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await tab.page.getByLabel("Definition").fill('extends = "chess"\nmistake = 1');
  await tab.shows(".toast", /storage is full/);
  await tab.shows(".diagnostics", /unknown key `mistake`/i);
});

test("a wall makes a hole in an invented board, and can be taken away", async () => {
  const tab = await open("/invent?game=chess");
  const text = () => tab.page.getByLabel("Definition").inputValue();
  await tab.press("Wall");
  await tab.click("d4");
  await eventually(text, /8\/8\/3\*4\/8/);
  await tab.counts(".men > g", 32);
  await tab.press("Remove pieces");
  await tab.click("d4");
  await eventually(text, /8\/8\/8\/8/);
});

test("a draft takes another game's name only when the user agrees", async () => {
  const mine = 'name = "Mine"\nextends = "chess"\n';
  server.write("games/my-own.toml", mine);
  const tab = await open("/invent");
  await tab.shows(".diagnostics", "No mistakes found.");
  await tab.page.getByLabel("Definition").fill(`${mine}castling = false\n`);
  await tab.press("Save to my games");
  await tab.press("Cancel");
  assert.equal(server.read("games/my-own.toml"), mine);
  await tab.press("Save to my games");
  await tab.press("Replace");
  await eventually(() => server.read("games/my-own.toml"), /castling = false/);
});

test("a game, a piece or a player named <script> shows as text", async () => {
  const name = "<script>throw 1</script><img src=x>";
  const facts = ["name", "inventor", "summary"].map((key) => `${key} = "${name}"`).join("\n");
  server.write("games/script.toml", `${facts}\nextends = "chess"\npieces.P.name = "${name}"`);
  const tab = await board("script", { players: [person(name), person()] });
  await tab.play("e2-e4");
  for (const part of ["h1", ".bottom .name", ".inspector h3"]) await tab.shows(part, name);
  for (const path of ["/", "/saves", "/game/script", "/setup?game=script", "/invent?game=script"]) {
    await tab.page.goto(server.url + path);
    await eventually(
      async () => (await tab.page.locator("main").textContent()).includes(name),
      true,
    );
    await tab.counts("main script, main img[src=x]", 0);
  }
});

test("on a phone, the moves of a touched piece come into view", async () => {
  const tab = await board("shogi", {}, PHONE);
  await tab.page.touchscreen.tap(...(await tab.point("b8")));
  await tab.shows(".peek:visible h3", "Rook");
  await tab.page.touchscreen.tap(...(await tab.point("e5")));
  await tab.counts(".peek:visible", 0);
});

test("no page is wider than a phone", async () => {
  const boards = await Promise.all(["alice", "chu-shogi"].map((game) => server.create(game)));
  const paths = ["/", "/saves", "/game/chu-shogi", "/setup?game=shogi", "/invent"];
  const tab = await open("/", PHONE);
  for (const path of [...paths, ...boards.map((id) => `/board/${id}`)]) {
    await tab.page.goto(server.url + path);
    await tab.page.locator(".board, .card, .save").first().waitFor();
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 390, path);
  }
});

test("a missing game or save is explained", async () => {
  const tab = await open("/board/none");
  await tab.shows("main p", "There is no such saved game");
  await tab.page.goto(`${server.url}/game/shoggi`);
  await tab.shows("main p", /did you mean `Shogi`/);
  await tab.forgive(/400/);
});
