// The play phase: everything that the games share. A game's own part is its screen.
//
// `<app>/static/<app>/screen.js` exports `(view, {choose, send}) => screen`, and a screen has:
//   controls            {element, prompt, describe(move), showTurn(turn), compact?, key?(key)}
//   points(value)       points as text
//   choice(played)      the own choice, in words
//   story?(played)      what else happened in a round, in a sentence or two
//   details(played)     elements that show the rest of a round
//   spokenDetails?(played)  their gist, which a screen reader says after the story
//   columns             [{title, cell(played)}] for the history
//   chart?              {title, data(rounds)}; the default shows the own points
//   reference?          a card that stays beside the game
//   showRounds?(rounds) called with the visible rounds whenever they change
//   preview?(message), reconnected?(), role?, mayEndEarly?

import { fill, h, setText } from "../dom.js";
import { button, instructionsText } from "../parts.js";
import { countdown } from "./countdown.js";
import { history } from "./history.js";
import { resultOf, resultSentence } from "./result.js";
import { Turn } from "./turn.js";

export function play(first, page) {
  const { view } = first;
  const turn = new Turn((move) => page.send({ type: "move", stage: view.stage, ...move }), drawTurn);
  const screen = first.screen(view, { choose: (move) => turn.choose(move), send: page.send });
  const { controls } = screen;
  const past = history(view, screen);
  const clock = countdown(view.deadline, (seconds) => {
    if (turn.canMove) page.announce(`${seconds} seconds left in round ${turn.open.round}.`);
  });
  const help = helpDialog(first.instructions);
  const top = topBar(view, screen, () => help.showModal());
  const status = h("p", { class: "status", role: "status", tabindex: -1 });
  const back = button("I’m back", comeBack, "primary small");
  const onward = button("Continue", () => turn.isResting || !isHeld || page.moveOn(), "primary wide");
  const lastResult = h("section", { class: "card last-result", "aria-label": "The last result" });
  const moveCard = h(
    "section",
    { class: `card move ${controls.compact ? "docked" : ""}`, "aria-label": "Your choice", oninput },
    h("div", { class: "status-line" }, status, back, clock.digits),
    clock.bar,
    controls.element,
    onward,
  );
  const element = h(
    "div",
    { class: "play" },
    top.element,
    h("div", { class: "column" }, moveCard, controls.compact && lastResult, screen.reference),
    h("div", { class: "column" }, !controls.compact && lastResult, past.element),
    help,
  );
  let isHeld = false;

  /** A refusal speaks of what was typed before. */
  function oninput() {
    if (turn.refusal) turn.refuse("");
  }

  function comeBack() {
    page.send({ type: "back" });
    status.focus();
  }

  function drawTurn() {
    const isOver = turn.open === null;
    const [kind, text] = statusOf(turn, controls);
    status.dataset.kind = kind;
    setText(status, text);
    back.hidden = kind !== "away";
    controls.showTurn(turn);
    controls.element.hidden = isOver;
    onward.hidden = !isOver;
    onward.setAttribute("aria-disabled", turn.isResting || !isHeld);
  }

  function followTurn(open) {
    const hadFocus = moveCard.contains(document.activeElement);
    turn.follow(open);
    clock.set(open?.seconds ?? null);
    top.showRound(open?.round ?? past.last().round);
    if (open === null && hadFocus) status.focus();
  }

  function showRounds(total) {
    const played = past.last();
    const empty = h("p", { class: "muted empty" }, "The result of each round appears here.");
    fill(lastResult, played ? resultOf(played, screen) : empty);
    screen.showRounds?.(past.rounds());
    top.showTotal(total);
    if (played) page.announce(resultSentence(played, screen));
  }

  function state({ played, total, turn: open }) {
    if (past.catchUp(played) || !lastResult.firstChild) showRounds(total);
    followTurn(open);
  }

  function onKey(event) {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || help.open) return;
    controls.key?.(event.key);
  }

  addEventListener("keydown", onKey);
  state(first);

  return {
    element,
    state,
    turn: (message) => followTurn(message.turn),
    result({ played, total, turn: open }) {
      past.catchUp([played]);
      showRounds(total);
      followTurn(open);
    },
    preview: (message) => screen.preview?.(message),
    refused: ({ request, message }) => request === "move" && turn.refuse(message),
    disconnected: () => clock.set(null),
    reconnected() {
      turn.resend();
      screen.reconnected?.();
    },
    /** The server has moved on. Tell whether there is a result to read first. */
    holdLastResult() {
      isHeld = Boolean(past.last());
      if (isHeld) followTurn(null);
      return isHeld;
    },
    close() {
      removeEventListener("keydown", onKey);
      clock.set(null);
    },
  };
}

function statusOf({ open, pending, refusal }, { prompt, describe }) {
  if (open === null) return ["over", "The game is over."];
  if (pending !== null) return ["sending", `Sending: ${describe(pending)}…`];
  if (open.paused) return ["paused", "The experimenter has paused the game."];
  if (open.move !== null) return ["saved", `Saved: ${describe(open.move)}. Waiting for the others.`];
  if (refusal) return ["refused", refusal];
  if (open.away) return ["away", "A bot is playing for you."];
  return ["open", prompt];
}

function topBar(view, screen, openHelp) {
  const round = h("span");
  const progress = h("i");
  const total = h("strong");
  const rounds = h("span", { class: "of" }, ` of ${screen.mayEndEarly ? "up to " : ""}${view.rounds}`);
  const who = [screen.role ?? `Player ${view.seat + 1}`];
  if (view.stages > 1) who.push(`game ${view.stage + 1} of ${view.stages}`);
  // A running total would mislead where only the last round counts.
  const score = h("p", { class: "total", hidden: view.pay === "last" }, h("span", {}, "Total "), total);
  return {
    element: h(
      "header",
      { class: "top" },
      h("h1", {}, round, rounds),
      h("p", { class: "where" }, who.join(" · ")),
      score,
      button("Instructions", openHelp, "small"),
      h("div", { class: "progress" }, progress),
    ),
    showRound(number) {
      setText(round, `Round ${number}`);
      progress.style.transform = `scaleX(${number / view.rounds})`;
    },
    showTotal: (value) => setText(total, screen.points(value)),
  };
}

function helpDialog(html) {
  const text = instructionsText(html);
  text.tabIndex = 0;
  const title = h("h2", { id: "help-title" }, "Instructions");
  const close = button("Back to the game", () => dialog.close(), "small");
  const dialog = h("dialog", { "aria-labelledby": title.id }, h("header", {}, title, close), text);
  return dialog;
}
