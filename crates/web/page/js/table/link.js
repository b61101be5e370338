// The socket to one saved game. It reconnects by itself, and resends what went unanswered.

import { savePath } from "../api.js";

/** @import { Message, Send } from "../types.js" */

const RETRY_TIME = 600;

export class Link {
  /** The node to come back to, or null for the last move. @type {number | null} */
  bookmark = null;
  /** @type {Parameters<Send>[0][]} */
  #unanswered = [];
  #handled = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #id;
  #receive;
  #status;

  /**
   * @param {string} id
   * @param {(message: Message) => void} receive
   * @param {(isOnline: boolean) => void} status
   */
  constructor(id, receive, status) {
    this.#id = id;
    this.#receive = receive;
    this.#status = status;
    // A page that is kept for the Back button must not keep its engine running.
    addEventListener("pagehide", () => this.#close());
    addEventListener("pageshow", (event) => event.persisted && this.open());
  }

  /** @type {Send} */
  send = (request) => {
    this.#unanswered.push(request);
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  };

  /** Whether the server has yet to deal with a request of this type. @param {string} type */
  awaits(type) {
    return this.#unanswered.some((request) => request.type === type);
  }

  open() {
    const query = this.bookmark === null ? "" : `?node=${this.bookmark}`;
    const socket = new WebSocket(`ws://${location.host}/api/${savePath(this.#id)}/socket${query}`);
    this.#socket = socket;
    this.#handled = 0;
    socket.onopen = () => {
      this.#unanswered.forEach((request) => socket.send(JSON.stringify(request)));
      this.#status(true);
    };
    socket.onmessage = (event) => this.#read(JSON.parse(event.data));
    socket.onclose = () => {
      this.#status(false);
      this.#retry();
    };
  }

  /** Browsers slow down sockets that keep failing, so plain requests do the knocking. */
  #retry() {
    const knock = () =>
      fetch("/api/status").then(
        () => this.open(),
        () => this.#retry(),
      );
    setTimeout(knock, RETRY_TIME);
  }

  /** @param {Message} message */
  #read(message) {
    if (message.type === "failed") this.#close();
    if (message.type === "state") {
      this.#unanswered.splice(0, message.handled - this.#handled);
      this.#handled = message.handled;
    }
    this.#receive(message);
  }

  #close() {
    if (this.#socket) this.#socket.onclose = null;
    this.#socket?.close();
  }
}
