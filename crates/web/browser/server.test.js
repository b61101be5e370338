// What the server refuses. These need no browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { platform } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { eventually } from "./kit.js";
import { Server, engine, person } from "./server.js";

const server = new Server();
before(() => server.start());
after(() => server.stop());

/** Unlike `fetch`, this sends the path and the headers as they are written. */
async function status(path, headers = {}, method = "GET", body = undefined) {
  const sent = request({
    host: "127.0.0.1",
    port: server.port,
    path,
    headers,
    method,
    agent: false,
  });
  // The server may hang up on a large body once it has refused it.
  sent.on("error", () => {}).end(body);
  const [response] = await Promise.race([once(sent, "response"), once(sent, "upgrade")]);
  response.destroy();
  return response.statusCode;
}

test("it listens on loopback alone", { skip: !existsSync("/proc/net/tcp") }, () => {
  const port = Number(server.port).toString(16).toUpperCase().padStart(4, "0");
  const tables = ["tcp", "tcp6"].map((name) => `/proc/net/${name}`).filter(existsSync);
  const sockets = tables.map((path) => readFileSync(path, "utf8")).join("");
  const listening = sockets.matchAll(new RegExp(`(\\w+):${port} 0+:0000 0A`, "g"));
  assert.deepEqual(
    [...listening].map(([, address]) => address),
    ["0100007F"],
  );
});

test("a foreign Host or Origin is refused, for sockets too", async () => {
  const { port, url } = server;
  assert.equal(await status("/api/games", { host: `localhost:${port}`, origin: url }), 200);
  for (const host of [`other.example:${port}`, `localhost.other.example:${port}`, "127.0.0.1:1"]) {
    assert.equal(await status("/", { host }), 403, host);
    assert.equal(await status("/api/games", { origin: `http://${host}` }), 403, host);
  }
  assert.equal(await status("/api/games", { origin: "null" }), 403);
  assert.equal(await status("/api/games", { "sec-fetch-site": "cross-site" }), 403);
  assert.equal(await status("/", { "sec-fetch-site": "cross-site" }), 200);
  const socket = `/api/saves/${await server.create("chess")}/socket`;
  const upgrade = {
    connection: "upgrade",
    upgrade: "websocket",
    "sec-websocket-version": 13,
    "sec-websocket-key": Buffer.alloc(16).toString("base64"),
  };
  assert.equal(await status(socket, { ...upgrade, origin: url }), 101);
  assert.equal(await status(socket, { ...upgrade, origin: "http://other.example" }), 403);
});

test("requests are capped", async () => {
  const json = { "content-type": "application/json" };
  assert.equal(await status("/api/draft", json, "POST", " ".repeat((512 << 10) + 1)), 413);
  assert.equal(await status("/api/import?name=a", {}, "POST", " ".repeat((4 << 20) + 1)), 413);
  const { notes } = await server.api("draft", { text: "#".repeat(300 << 10) });
  assert.match(notes[0].message, /at most 256 KB/);
  await assert.rejects(server.api("import?name=a", "1. e4 *\n".repeat(201)), /at most 200 games/);
});

test("no name reaches a file outside the data folder", async () => {
  const [definition, save] = ["secret.toml", "secret.pgn"].map((name) =>
    join(server.outside, name),
  );
  writeFileSync(definition, 'extends = "chess"');
  writeFileSync(save, "1. e4 *");
  await server.create("chess");
  for (const game of [definition, "../../secret.toml", `chess+${definition}`]) {
    await assert.rejects(server.create(game), /unknown game/);
    const { faults } = await server.api("import?name=a", `[Variant "${game}"]\n*`);
    assert.match(faults[0], /unknown game/);
    assert.equal((await server.api("draft", { text: `extends = "${game}"` })).variant, null);
  }
  for (const id of ["../../secret", save.replace(".pgn", "")].map(encodeURIComponent)) {
    assert.equal(await status(`/api/saves/${id}`), 404);
    assert.equal(await status(`/api/saves/${id}`, {}, "DELETE"), 400);
  }
  assert.equal(await status("/page/js/main.js"), 200);
  assert.equal(await status("/page/../eslint.config.js"), 404);
  await server.api("games", { text: 'name = "../../out"\nextends = "chess"' });
  assert.deepEqual(readdirSync(join(server.home, "games")), ["out.toml"]);
  assert.deepEqual(readdirSync(server.outside).sort(), ["home", "secret.pgn", "secret.toml"]);
});

test("a draft replaces no file that the editor could not have opened", async () => {
  const files = [
    ["later.toml", 'format = 2\nextends = "chess"', /has format 2/],
    ["binary.toml", "\0", /not a text file/],
    ["other.ini", "[other:chess]", /other.ini has such a game/],
  ];
  for (const [file, content, cause] of files) {
    const [id] = file.split(".");
    server.write(`games/${file}`, content);
    const draft = { text: `name = "${id}"\nextends = "chess"`, replaces: id };
    await assert.rejects(server.api("games", draft), cause);
    assert.equal(server.read(`games/${file}`), content);
    rmSync(join(server.home, "games", file));
  }
});

test("a file that holds no saved game is refused with the cause", async () => {
  await assert.rejects(server.api("import?name=a.toml", 'extends = "chess"'), /holds rules/);
  server.write("saves/binary.pgn", "\0");
  assert((await server.api("saves")).some(({ id }) => id === "binary"));
  await assert.rejects(server.api("saves/binary"), /not a text file/);
});

test("a senseless new game is refused with the reason", async () => {
  const players = [person(), person()];
  const refusals = [
    [{ players: [person(), engine(9)] }, /levels are 1 to 8/],
    [{ players: [person("x".repeat(81)), person()] }, /at most 80/],
    [{ players, clock: [0, 0] }, /from a second to a day/],
    [{ fen: "8/8/8/8/8/8/8/8 w" }, /no royal piece/],
    [{ options: { army: "x" } }, /unknown option/],
  ];
  for (const [setup, reason] of refusals)
    await assert.rejects(server.create("chess", setup), reason);
});

test("every game has a page, starts, and reads back from its save", async () => {
  for (const { about } of (await server.api("games")).games) {
    const rules = { save: await server.create(about.id) };
    const [saved, named] = [rules, { game: about.id }].map((it) =>
      server.api("variant", { rules: it }),
    );
    assert.deepEqual((await saved).glyphs, (await named).glyphs, about.id);
    const { text } = await server.api(`template?kind=heir&game=${encodeURIComponent(about.id)}`);
    assert.deepEqual(
      (await server.api("draft", { text })).notes.filter((note) => note.isError),
      [],
      about.id,
    );
  }
});

test(
  "with no arguments it opens a browser at its page",
  { skip: platform() !== "linux" },
  async (t) => {
    const plain = new Server();
    t.after(() => plain.stop());
    const [opener, opened] = ["xdg-open", "opened"].map((name) => join(plain.outside, name));
    writeFileSync(opener, `#!/bin/sh\necho "$1" > '${opened}'`, { mode: 0o755 });
    await plain.start([], plain.outside);
    await eventually(() => readFileSync(opened, "utf8"), `${plain.url}/\n`);
    assert.match(await (await fetch(plain.url)).text(), /<title>Heterodox/);
  },
);

test("a port in use is an error, and Ctrl-C is a clean stop", async () => {
  const second = new Server();
  second.port = server.port;
  await assert.rejects(second.start(), /cannot listen on port/);
  second.port = 0;
  await (await second.start()).api("status");
  assert.equal(await second.kill("SIGINT"), 0);
  await second.stop();
});
