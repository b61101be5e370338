// Runs the program's server in a data folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const DEBUG_BINARY = fileURLToPath(new URL("../../../target/debug/heterodox", import.meta.url));

export const person = (name = "") => ({ name, level: null });
export const engine = (level) => ({ name: "Heterodox", level });

export class Server {
  /** The data folder is inside this one, so that a test can see what is written beside it. */
  outside = mkdtempSync(join(tmpdir(), "heterodox-"));
  home = join(this.outside, "home");
  port = 0;

  /** After `kill`, it starts again on the same port. */
  async start(args = ["serve", "--no-open", "--port", this.port], PATH = process.env.PATH) {
    const binary = process.env.HETERODOX_BINARY ?? DEBUG_BINARY;
    const env = { ...process.env, HETERODOX_HOME: this.home, PATH };
    // With a pipe for its input and no arguments, the program would be an engine.
    this.process = spawn(binary, args, { env, stdio: ["ignore", "pipe", "pipe"] });
    this.errors = "";
    this.process.stderr.on("data", (text) => (this.errors += text));
    const died = once(this.process, "exit").then(() => []);
    const [line] = await Promise.race([once(createInterface(this.process.stdout), "line"), died]);
    if (!line) throw new Error(`the server did not start: ${this.errors}`);
    ({ origin: this.url, port: this.port } = new URL(line));
    return this;
  }

  /** Returns the exit code. */
  async kill(signal = "SIGKILL") {
    if (this.process.kill(signal)) await once(this.process, "exit");
    if (this.errors.includes("panicked")) throw new Error(this.errors);
    return this.process.exitCode;
  }

  async stop() {
    await this.kill();
    rmSync(this.outside, { recursive: true });
  }

  write(name, text) {
    mkdirSync(dirname(join(this.home, name)), { recursive: true });
    writeFileSync(join(this.home, name), text);
  }

  read(name) {
    return readFileSync(join(this.home, name), "utf8");
  }

  /** The moves of a save, as its file has them. */
  movetext(id) {
    return this.read(`saves/${id}.pgn`).split("\n\n")[1].replaceAll("\n", " ");
  }

  /** Posts text as it is, and anything else as JSON. */
  async api(path, content) {
    const body = typeof content === "string" ? content : JSON.stringify(content);
    const init = body && { method: "POST", headers: { "content-type": "application/json" }, body };
    const answer = await (await fetch(`${this.url}/api/${path}`, init)).json();
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  /** Starts a game or, without players, an analysis. Returns its id. */
  async create(game, setup = {}) {
    return (await this.api("saves", { rules: { game }, ...setup })).id;
  }

  async searches() {
    return (await this.api("status")).searches;
  }
}
