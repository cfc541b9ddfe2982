// The participant's one page. It follows the server from phase to phase: see docs/protocol.md.
//
// A phase is made from (state, page), and has an `element`. It may have a method for each type of
// message, `reconnected()`, `disconnected()` and `close()`.

import { fill, setText } from "./dom.js";
import { consent, lobby, noSeat, stopped } from "./phases/arrival.js";
import { instructions } from "./phases/instructions.js";
import { done } from "./phases/payment.js";
import { questionnaire } from "./phases/questionnaire.js";
import { loadScreen } from "./play/loading.js";
import { play } from "./play/play.js";
import { LiveSocket } from "./socket.js";

const PHASES = { consent, lobby, no_seat: noSeat, instructions, play, questionnaire, done };
const ANSWERS = ["state", "marks", "refused"];

const main = document.querySelector("main");
let phase = {};
let shown = null;
let latest = null;
let unanswered = null;
let isOnline = false;

const page = {
  send: (message) => socket.send(message),

  /** Send a message now, and after every reconnection until it is answered. */
  request(message) {
    unanswered = message;
    socket.send(message);
  },

  announce(text) {
    setText(document.getElementById("announcer"), text);
  },

  /** Leave a finished game's last result for whatever came after it. */
  moveOn: () => show(latest),
};

const socket = new LiveSocket(main.dataset.socket, {
  onMessage: (message) => inOrder(() => receive(message)),
  onStatus: (status, code) => inOrder(() => followConnection(status, code)),
});

// Loading a game's screen takes a moment, and no later message may overtake it.
let queue = Promise.resolve();
function inOrder(step) {
  queue = queue.then(step).catch((error) => reportError(error));
}

async function receive(message) {
  if (isOnline && ANSWERS.includes(message.type)) unanswered = null;
  if (message.type !== "state") return phase[message.type]?.(message);
  latest = { ...message, screen: message.view && (await loadScreen(message.view.game)) };
  if (keyOf(latest) === shown) phase.state?.(latest);
  else if (latest.phase === "play" || !phase.holdLastResult?.()) show(latest);
}

function keyOf(state) {
  return [state.phase, state.view?.stage, state.reason].join();
}

function show(state) {
  shown = keyOf(state);
  main.dataset.phase = state.phase;
  replacePhase(PHASES[state.phase](state, page));
}

function replacePhase(next) {
  phase.close?.();
  phase = next;
  fill(main, phase.element);
  scrollTo(0, 0);
  const heading = main.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus();
}

function followConnection(status, code) {
  isOnline = status === "open";
  // The last page of a session needs no server, and must stay for the experimenter to see.
  const isLastPage = main.dataset.phase === "done";
  const warning = status === "lost" && !isLastPage ? "No connection. Trying again…" : "";
  setText(document.getElementById("connection"), warning);
  if (isOnline) {
    if (unanswered) socket.send(unanswered);
    phase.reconnected?.();
  } else if (status === "lost") {
    phase.disconnected?.();
  } else if (!isLastPage) {
    main.dataset.phase = "stopped";
    replacePhase(stopped(code));
  }
}

addEventListener("pagehide", () => socket.send({ type: "leave" }));

// A held Enter key would go on to press whatever comes next.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
