// Measures the figures in docs/performance.md. The memory and thread counts need Linux.

import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, Tab, eventually, launch } from "./kit.js";
import { Server } from "./server.js";

const GAMES = 300;
const TABS = 20;

function report(name, times) {
  const sorted = times.toSorted((one, other) => one - other);
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)].map(Math.round);
  console.log(`${name}: median ${median} ms, worst ${worst} ms, of ${times.length}`);
}

/** From the start of navigation, each time with a fresh server and an empty browser cache. */
async function gallery(browser, server) {
  const ids = (await server.api("games")).games.map(({ about }) => about.id);
  for (let index = ids.length; index < GAMES; index++) {
    const parent = ids[index % ids.length];
    server.write(`games/copy-${index}.toml`, `name = "Copy ${index}"\nextends = "${parent}"`);
  }
  const runs = [];
  for (let run = 0; run < 7; run++) {
    await server.kill();
    await server.start();
    const page = await browser.newPage(DESKTOP);
    await page.addInitScript(watchGallery, Math.max(GAMES, ids.length));
    await page.goto(server.url);
    runs.push(await page.evaluate(() => window.stages));
    await page.close();
  }
  for (const stage of Object.keys(runs[0]))
    report(
      `gallery, ${stage}`,
      runs.map((run) => run[stage]),
    );
}

/** Runs in the page. */
function watchGallery(count) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isInView = (card) => card.getBoundingClientRect().top < innerHeight;
  const isListed = () => all(".card").length === count;
  const tests = {
    "every card": isListed,
    "thumbnails in view": () =>
      isListed() &&
      all(".card")
        .filter(isInView)
        .every((card) => card.querySelector("img").naturalWidth),
    filters: () => all(".filters option").length > 2,
  };
  window.stages = (async () => {
    const times = {};
    for (const [stage, test] of Object.entries(tests)) {
      while (!test()) await new Promise(requestAnimationFrame);
      times[stage] = await new Promise((done) => setTimeout(() => done(performance.now())));
    }
    return times;
  })();
}

/** Runs in the page. From the next click to the end of the frames that show and confirm its move. */
function watchMove(cell) {
  const main = document.querySelector("main");
  const { fen } = main.dataset;
  const painted = async (test, since) => {
    do await new Promise(requestAnimationFrame);
    while (!test());
    await new Promise((done) => setTimeout(done));
    return performance.now() - since;
  };
  window.timing = new Promise((resolve) => {
    const measure = ({ timeStamp }) =>
      resolve(
        Promise.all([
          painted(() => main.querySelector(`[data-on="${cell}"]`), timeStamp),
          painted(() => main.dataset.fen !== fen, timeStamp),
        ]),
      );
    addEventListener("pointerdown", measure, { once: true, capture: true });
  });
}

/** Pushes pawns in an analysis, whose engine never stops thinking. */
async function moves(browser, server, game, files, ranks) {
  const context = await browser.newContext(DESKTOP);
  const tab = await Tab.open(context, server, `/board/${await server.create(game)}`);
  const times = [];
  for (const [from, to] of [...files].flatMap((file) =>
    ranks.map((pair) => pair.map((rank) => file + rank)),
  )) {
    await tab.click(from);
    await sleep(400);
    await eventually(() => server.searches(), 1);
    await tab.page.evaluate(watchMove, to);
    await tab.click(to);
    times.push(await tab.page.evaluate(() => window.timing));
  }
  report(
    `${game}, move shown`,
    times.map(([shown]) => shown),
  );
  report(
    `${game}, move saved and confirmed`,
    times.map(([, saved]) => saved),
  );
  await context.close();
}

async function manyTabs(browser, server) {
  const [context, tabs] = [await browser.newContext(DESKTOP), []];
  const games = ["chess", "shogi", "glinski", "chu-shogi", "alice"];
  const status = (name) =>
    Number(
      readFileSync(`/proc/${server.process.pid}/status`, "utf8").match(`${name}:\\s*(\\d+)`)[1],
    );
  let [threads, searches] = [0, 0];
  const sampler = setInterval(async () => {
    threads = Math.max(threads, status("Threads"));
    searches = Math.max(searches, await server.searches());
  }, 200);
  for (let index = 0; index < TABS; index++) {
    const id = await server.create(games[index % games.length]);
    tabs.push(await Tab.open(context, server, `/board/${id}`));
  }
  for (const tab of tabs) await tab.counts(".line", 3);
  await sleep(20_000);
  clearInterval(sampler);
  const megabytes = Math.round(status("VmHWM") / 1024);
  console.log(
    `${TABS} analyses, at the peak: ${searches} searches, ${threads} threads, ${megabytes} MB`,
  );
  await context.close();
}

const [server, browser] = await Promise.all([new Server().start(), launch()]);
try {
  console.log(`${cpus().length} cores of ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
  await moves(browser, server, "chess", "abcdefgh", [
    [2, 3],
    [7, 6],
  ]);
  await moves(browser, server, "chu-shogi", "abcefghj", [
    [4, 5],
    [9, 8],
  ]);
  await manyTabs(browser, server);
  await gallery(browser, server);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
