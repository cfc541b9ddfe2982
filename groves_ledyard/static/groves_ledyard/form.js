// Typing a bid or a plan. Numbers go to the server as they were typed, and it works out the preview.

import { fill, h, range, setText } from "/static/lab/dom.js";
import { number, playerName } from "/static/lab/format.js";
import { button, facts } from "/static/lab/parts.js";

const KEEP = "keep";
const TYPING_PAUSE_MS = 200;

export function planForm(view, figures, { choose, send }) {
  const { mechanism, resource, start } = view.rules;
  const isBid = mechanism === "modified";
  const names = isBid ? ["Your bid"] : range(view.seats).map((seat) => playerName(seat, view));
  const field = { type: "text", inputmode: "decimal", autocomplete: "off", maxlength: 20 };
  const inputs = names.map(() => h("input", field));
  const submit = h("button", { class: "button" }, isBid ? "Send my bid" : "Send my plan");
  const keep = button("Keep my plan", () => choose(KEEP));
  const note = h("p", { class: "note" });
  const outlook = h("div", { class: "outlook" });
  const element = h(
    "form",
    { class: "typed", onsubmit, oninput },
    h("div", { class: "fields" }, names.map((name, index) => h("label", {}, name, inputs[index]))),
    h("div", { class: "actions" }, submit, keep),
    note,
    outlook,
  );
  let round = null;
  let shownMove = null;
  let hasTyped = false;
  let timer;

  const typed = () => (isBid ? inputs[0].value : inputs.map((input) => input.value));
  const previewed = () => (hasTyped && typed() !== "" ? typed() : shownMove ?? KEEP);
  const setTyped = (texts) => inputs.forEach((input, index) => (input.value = texts[index] ?? ""));

  function onsubmit(event) {
    event.preventDefault();
    choose(typed());
  }

  function oninput() {
    hasTyped = true;
    outlook.classList.add("stale");
    clearTimeout(timer);
    timer = setTimeout(askForPreview, TYPING_PAUSE_MS);
  }

  function askForPreview() {
    send({ type: "preview", move: previewed() });
  }

  function preview({ move, round: of, preview: outcome, error }) {
    if (of !== round || JSON.stringify(move) !== JSON.stringify(previewed())) return;
    const isShown = outcome?.payoff !== undefined;
    const own = move === KEEP ? "you keep your plan" : "you send this";
    note.className = `note ${error ? "problem" : "muted"}`;
    setText(note, error ?? (isShown ? `If ${own} and the others keep their plans:` : ""));
    outlook.classList.toggle("stale", !isShown);
    if (!isShown) return;
    const ownFigures = facts([
      ["Your share", figures.share(outcome.allocation)],
      ["Penalty", figures.points(outcome.penalty)],
      ["Points", figures.points(outcome.payoff)],
    ]);
    fill(outlook, ownFigures, figures.split(outcome));
  }

  function showTurn({ open, move, canMove }) {
    for (const control of [submit, keep]) control.setAttribute("aria-disabled", !canMove);
    for (const input of inputs) input.readOnly = move !== null;
    const isNews = open?.round !== round || (move !== null && move !== shownMove);
    // The move may come from another tab, or from before a reload.
    if (move !== null) hasTyped = false;
    if (move !== null && move !== KEEP) setTyped([move].flat());
    else if (move === null && shownMove !== null && !isNews) hasTyped = true;
    round = open?.round;
    shownMove = move;
    if (isNews && open) askForPreview();
  }

  /** A new round starts afresh, unless the last one closed on someone who was still typing. */
  function showRounds(rounds) {
    if (!hasTyped) setTyped(isBid ? [] : (rounds.at(-1)?.plan ?? start).map(figures.share));
  }

  function describe(move) {
    if (move === KEEP) return "keep my plan";
    return isBid ? `a bid of ${move}` : "your plan";
  }

  const prompt = isBid
    ? `How much of the ${number(resource)} do you ask for?`
    : `How would you split the ${number(resource)}?`;
  return { element, prompt, describe, showTurn, showRounds, preview, askForPreview };
}
