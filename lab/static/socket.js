// A JSON websocket that notices when it is dead, and comes back by itself.

const PING_AFTER_MS = 5000;
const ANSWER_WITHIN_MS = 5000;
const OPEN_WITHIN_MS = 8000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;

/** The server closes with a code from here on when coming back would not help. */
const FIRST_FINAL_CODE = 4000;

export class LiveSocket {
  #address;
  #onMessage;
  #onStatus;
  #socket = null;
  #timer;
  #failures = 0;
  #stopped = false;
  #probing = false;

  /**
   * The server must speak first, and answer `{"type": "ping"}`.
   * `onStatus` gets "open" after the first message, "lost", or "stopped" with the closing code.
   */
  constructor(path, { onMessage, onStatus }) {
    this.#address = `${location.origin.replace("http", "ws")}${path}`;
    this.#onMessage = onMessage;
    this.#onStatus = onStatus;
    for (const event of ["online", "offline", "pageshow"]) {
      addEventListener(event, () => this.#check());
    }
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    this.#connect();
  }

  /** Send a message if there is a connection. Nothing is queued. */
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(this.#address));
    let hasSpoken = false;
    this.#after(OPEN_WITHIN_MS, () => this.#drop());
    socket.onclose = ({ code }) => this.#drop(code);
    socket.onmessage = ({ data }) => {
      this.#probing = false;
      this.#after(PING_AFTER_MS, () => this.#probe());
      const message = JSON.parse(data);
      if (message.type !== "pong") this.#onMessage(message);
      if (hasSpoken) return;
      hasSpoken = true;
      this.#failures = 0;
      this.#onStatus("open");
    };
  }

  /** A phone that wakes up may hold a connection that only looks open. */
  #check() {
    if (this.#socket) this.#probe();
    else if (!this.#stopped) this.#connect();
  }

  #probe() {
    if (this.#probing || !this.send({ type: "ping" })) return;
    this.#probing = true;
    this.#after(ANSWER_WITHIN_MS, () => this.#drop());
  }

  #drop(code = 0) {
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    this.#probing = false;
    this.#stopped = code >= FIRST_FINAL_CODE;
    clearTimeout(this.#timer);
    if (!this.#stopped) {
      // The jitter keeps a full room from knocking at the same instant.
      const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
      this.#after((longest * (1 + Math.random())) / 2, () => this.#connect());
    }
    this.#onStatus(this.#stopped ? "stopped" : "lost", code);
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
