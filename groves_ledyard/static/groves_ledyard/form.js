// Typing a bid or a plan. Numbers go to the server as they were typed, and it works out the preview.

import { fill, h, range, setText } from "/static/lab/dom.js";
import { number, playerName } from "/static/lab/format.js";
import { button, facts } from "/static/lab/parts.js";

const KEEP = "keep";
const TYPING_PAUSE_MS = 200;

export function planForm(view, figures, { choose, send }) {
  const { mechanism, resource, start, own_type } = view.rules;
  const isBid = mechanism === "modified";
  const names = isBid
    ? [`Your bid, from 0 to ${number(resource)}`]
    : range(view.seats).map((seat) => playerName(seat, view));
  const note = h("p", { class: "note", id: "plan-note", role: "status" });
  const field = { type: "text", inputmode: "decimal", autocomplete: "off", maxlength: 20 };
  const inputs = names.map(() => h("input", { ...field, "aria-describedby": note.id }));
  const submit = h("button", { class: "button" }, isBid ? "Send my bid" : "Send my plan");
  const keep = button("Keep my plan", () => choose(KEEP));
  const outlook = h("div", { class: "outlook" });
  const element = h(
    "form",
    { class: "typed", onsubmit, oninput },
    h("div", { class: "fields" }, names.map((name, index) => h("label", {}, name, inputs[index]))),
    h("div", { class: "actions" }, submit, keep),
    note,
    outlook,
  );
  const reminder = `Your points are √(${number(own_type)} + your share) − your penalty.`;
  let round = null;
  /** The move that is stored or on its way. It may come from another tab, or from before a reload. */
  let made = null;
  /** Whether the fields hold something new that no round has used yet. */
  let isDraft = false;
  /** What the fields hold when a round opens. */
  let opening = [];
  let timer;

  const typed = () => (isBid ? inputs[0].value : inputs.map((input) => input.value));
  const setTyped = (texts) => inputs.forEach((input, index) => (input.value = texts[index] ?? ""));

  /** The move to preview, or null. What keeping the plan would earn is the last result. */
  function previewed() {
    if (made !== null) return made === KEEP ? null : made;
    return isDraft && typed() !== "" ? typed() : null;
  }

  function onsubmit(event) {
    event.preventDefault();
    choose(typed());
  }

  function oninput() {
    isDraft = true;
    outlook.classList.add("stale");
    clearTimeout(timer);
    timer = setTimeout(askForPreview, TYPING_PAUSE_MS);
  }

  function askForPreview() {
    if (previewed() === null) showOutlook({});
    else send({ type: "preview", move: previewed() });
  }

  function preview(answer) {
    const isCurrent = answer.round === round && String(answer.move) === String(previewed());
    if (isCurrent) showOutlook(answer);
  }

  function showOutlook({ preview: outcome, error }) {
    const isTold = outcome?.payoff !== undefined;
    const promise = isTold && `If the others keep their plans, this earns ${figures.points(outcome.payoff)} points.`;
    note.className = `note ${error ? "problem" : "muted"}`;
    setText(note, error || promise || reminder);
    for (const input of inputs) input.setAttribute("aria-invalid", Boolean(error));
    // A plan seldom adds up while it is being retyped, so the last figures stay in place, dimmed.
    outlook.classList.toggle("stale", Boolean(error));
    if (error) return;
    const ownFigures = () => facts([
      ["Your share", figures.share(outcome.allocation)],
      ["Penalty", figures.points(outcome.penalty)],
      ["Points", figures.points(outcome.payoff)],
    ]);
    fill(outlook, isTold && [ownFigures(), figures.split(outcome)]);
  }

  function showTurn({ open, move, canMove }) {
    for (const control of [submit, keep]) control.setAttribute("aria-disabled", !canMove);
    for (const input of inputs) input.readOnly = move !== null;
    const isNewRound = open?.round !== round;
    if (!isNewRound && String(move) === String(made)) return;
    const wasRefused = !isNewRound && move === null;
    if (move !== null || wasRefused) isDraft = wasRefused;
    if (move !== null) setTyped(move === KEEP ? opening : [move].flat());
    round = open?.round;
    made = move;
    if (open) askForPreview();
  }

  /** A new round starts afresh, unless the last one closed on someone who was still typing. */
  function showRounds(rounds) {
    if (!isBid) opening = (rounds.at(-1)?.plan ?? start).map(figures.share);
    if (!isDraft) setTyped(opening);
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
