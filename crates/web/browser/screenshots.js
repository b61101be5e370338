// Photographs each page at desktop and phone width, light and dark.
//
//     npm run screenshots -- FOLDER [PATTERN]
//
// The pattern picks by name, such as `analysis-desktop-light`, the picture in the README.

import assert from "node:assert/strict";
import { join } from "node:path";
import { DESKTOP, PHONE, Tab, launch } from "./kit.js";
import { Server, engine, person } from "./server.js";

const [folder, pattern = ""] = process.argv.slice(2);
const [server, browser] = await Promise.all([new Server().start(), launch()]);

async function imported(game, moves, tags = "") {
  const pgn = `[Variant "${game}"]\n${tags}\n${moves} *`;
  const { ids, faults } = await server.api("import?name=sample.pgn", pgn);
  assert.deepEqual(faults, []);
  return `/board/${ids[0]}`;
}

const versus = async (game, clock) =>
  `/board/${await server.create(game, { players: [person("Ada"), engine(3)], clock })}`;
const between = '[HeterodoxMode "game"]\n';

/** Each scene is an address, and what to do there first. */
const SCENES = {
  gallery: [() => "/"],
  rules: [() => "/game/xiangqi"],
  dialog: [() => "/game/shogi", (tab) => tab.press("Play")],
  game: [
    () => versus("capablanca", [600, 5]),
    async (tab) => {
      await tab.play("e2-e4");
      await tab.shows(".status", "Your move");
      await tab.click("h1");
    },
  ],
  analysis: [
    () =>
      imported(
        "glinski",
        "1. e5 e6 2. Nc3 (2. g5 g6 {Symmetry.}) 2... Ni6 3. Ni3 b5 4. g6 fxg6 5. d4",
      ),
    async (tab) => {
      await tab.press("Review the game");
      await tab.counts(".review .button:visible", 0);
      await tab.shows(".engine small", /Depth ([89]|\d\d)/);
      await tab.page.mouse.move(...(await tab.point("c3")));
    },
  ],
  shogi: [
    () => imported("shogi", "1. c3c4 g7g6 2. b2h8+ g9h8 3. h3h4 b7b6", between),
    (tab) => tab.click("@"),
  ],
  alice: [() => imported("alice", "1. e4 d5 2. Be2 dxe4 3. Bb5#", between)],
  ring: [() => versus("circular"), (tab) => tab.click("b1")],
  series: [() => imported("progressive", "1. e4 2. e5 Nf6 3. Bc4 Qf3", between)],
  janggi: [() => versus("janggi"), (tab) => tab.click("e2")],
  offer: [() => imported("refusal", "1. e4 e5 2. Qh5/", between)],
  choice: [() => imported("super-circe", "1. e4 d5", between), (tab) => tab.click("e4", "d5")],
  magic: [() => versus("magic-squares")],
  chu: [() => versus("chu-shogi"), (tab) => tab.click("f3")],
  promotion: [
    () => imported("grand", "", `${between}[FEN "10/2P4k2/10/10/10/10/10/10/4K5/10 w"]\n`),
    (tab) => tab.click("c9", "c10"),
  ],
  setup: [() => "/setup?game=crazyhouse"],
  invent: [
    () => "/invent?game=grotesque",
    async (tab) => {
      await tab.shows(".diagnostics", /No mistakes/);
      await tab.page.getByLabel("Definition").pressSequentially('[pieces.Y]\nmoves = "N?"');
      await tab.shows(".diagnostics", /Line/);
    },
  ],
  solver: [
    () => "/solve",
    async (tab) => {
      await tab.press("Array");
      for (const [label, cell] of [
        ["Grasshopper (G)", "d4"],
        ["Moose (M)", "f5"],
      ]) {
        await tab.page.getByLabel("Add a fairy piece").selectOption({ label });
        await tab.place(cell).click({ force: true });
      }
    },
  ],
  solutions: [
    () => "/solve",
    async (tab) => {
      await tab.page.getByLabel("Popeye input").check();
      const men = "white Kb6 Rh1 Sd5 DGa1 black Ka8 Se8 Ph5 neutral EQh3";
      const text = `begin pieces ${men} stip #2 option var try set twin move h1 c1 end`;
      await tab.page.getByLabel("Problems in").fill(text);
      await tab.press("Solve");
      await tab.shows(".state", /Finished/);
      await tab.page.locator(".solutions .move").first().click();
    },
  ],
  retro: [() => "/solve?game=alice"],
  saves: [() => "/saves"],
};

try {
  for (const [scene, [address, prepare]] of Object.entries(SCENES)) {
    for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
      const name = (colorScheme) => `${scene}-${size}-${colorScheme}`;
      const schemes = ["light", "dark"].filter((scheme) => name(scheme).match(pattern));
      if (!schemes.length) continue;
      const tab = await Tab.open(await browser.newContext(device), server, await address());
      await prepare?.(tab);
      await tab.page.waitForLoadState("networkidle");
      for (const colorScheme of schemes) {
        await tab.page.emulateMedia({ colorScheme });
        await tab.page.screenshot({
          path: join(folder, `${name(colorScheme)}.png`),
          animations: "disabled",
        });
      }
      tab.errors.forEach((error) => console.error(`${scene}: ${error}`));
      await tab.page.context().close();
    }
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
