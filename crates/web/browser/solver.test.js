import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, suite } from "./kit.js";

const { server, open } = suite();

const men = (tab) =>
  tab.page.locator(".men [data-on]").evaluateAll((all) =>
    all
      .map((man) => man.dataset.on)
      .sort()
      .join(" "),
  );

async function paste(text) {
  const tab = await open("/solve");
  await tab.page.getByLabel("Popeye input").check();
  await tab.page.getByLabel("Problems in").fill(text);
  return tab;
}

test("a fairy problem is set up by hand, solved and played through", async () => {
  const tab = await open("/solve");
  await tab.page.getByLabel("Add a fairy piece").selectOption({ label: "Empress (EM)" });
  await tab.click("h1");
  await tab.press("White King");
  await tab.click("b6");
  await tab.press("Black King");
  await tab.click("a8");
  await tab.page.getByLabel("Stipulation").fill("#1");
  await tab.page.getByLabel("Add a condition").selectOption("Circe");
  await tab.press("Solve");
  await tab.shows(".solutions .move", "1.EMh1-h8 # !");
  await tab.shows(".state", /^Finished/);
  await tab.page.keyboard.press("ArrowRight");
  await eventually(() => men(tab), "a8 b6 h8");
  await tab.page.reload();
  await eventually(() => men(tab), "a8 b6 h1");
});

test("pasted twins each have their diagram, and a bad problem spoils no other", async () => {
  const tab = await paste(`begin pieces white Kb6 Rh1 black Ka8 stip h#0.5 twin move h1 g2
    next pieces white XXa1 stip #1 end`);
  await eventually(() => men(tab), "a8 b6 h1");
  await tab.press("Solve");
  await tab.shows(".solutions .move", "1...Rh1-h8 # 1...Rg2-g8 #");
  await tab.shows(".solutions .fault", /^Line 2: .*XX/);
  await tab.page.locator(".solutions .move").last().click();
  await eventually(() => men(tab), "a8 b6 g8");
  await tab.press("Previous move");
  await eventually(() => men(tab), "a8 b6 g2");
});

test("a long search takes one of the server's places until it is stopped or left", async () => {
  const searches = async () => (await (await fetch(`${server.url}/api/status`)).json()).searches;
  const tab = await paste("begin initialgamearray stip #9 end");
  await tab.press("Solve");
  await tab.shows(".state", /^Length/);
  assert.equal(await searches(), 1);
  await tab.press("Stop");
  await tab.shows(".state", /^Incomplete .* it was stopped/);
  await tab.press("Edit");
  await tab.press("Solve");
  await eventually(searches, 1);
  await tab.page.close();
  await eventually(searches, 0);
});

test("any game has its solutions and its last moves", async () => {
  const fen = encodeURIComponent("k9/10/1K8/10/10/10/10/9C w - - 0 1");
  const tab = await open(`/solve?game=capablanca&fen=${fen}`);
  await tab.page.getByLabel("Stipulation").fill("#1");
  await tab.press("Solve");
  await tab.shows(".solutions .move", /^1\.Cj8 ?# !$/);
  await tab.press("Edit");
  await tab.page.getByLabel("Find").selectOption("lastMoves");
  await tab.press("Solve");
  await tab.page.getByRole("button", { name: "Kb8-a8", exact: true }).click();
  await eventually(() => men(tab), "b6 b8 j1");
});
