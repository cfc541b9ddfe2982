// One large button for each option. They all look alike, and none starts with the focus.

import { h } from "../dom.js";

const DIGITS = [..."1234567890"];
const MOST_IN_A_ROW = 5;
const MOST_SHORT_LETTERS = 3;

/** Give a screen's `controls`. `prefix` is said before a label, as in "Receiver 2". */
export function choiceButtons(labels, choose, { prompt = "Make your choice.", prefix = "" } = {}) {
  const keys = keysFor(labels);
  const isCrowded = labels.length > DIGITS.length;
  const describe = (move) => `${prefix} ${labels[move]}`.trim();
  const buttons = labels.map((label, move) =>
    h(
      "button",
      { class: "choice", "aria-keyshortcuts": keys[move], onclick: () => choose(move) },
      prefix && h("small", { class: isCrowded && "visually-hidden" }, `${prefix} `),
      h("span", {}, label),
      keys[move] && h("kbd", { "aria-hidden": "true" }, keys[move]),
    ),
  );
  const longest = Math.max(...labels.map((label) => label.length));
  const size = longest <= MOST_SHORT_LETTERS ? "short" : "";
  const style = `--columns: ${columnsFor(labels.length, longest)}`;

  return {
    element: h("div", { class: `choices ${size} ${isCrowded ? "crowded" : ""}`, style }, buttons),
    prompt,
    describe,
    compact: true,
    key(key) {
      const move = keys.indexOf(key.toUpperCase());
      if (move >= 0) choose(move);
    },
    showTurn({ move, canMove, isResting }) {
      buttons.forEach((button, index) => {
        button.setAttribute("aria-disabled", !canMove);
        // Against bots a result comes at once, so the press stays visible through the short rest.
        if (!isResting || move !== null) button.setAttribute("aria-pressed", index === move);
      });
    },
  };
}

/** The labels' initials where they tell the options apart, and else digits. */
function keysFor(labels) {
  const initials = labels.map((label) => label[0].toUpperCase());
  const areKeys = new Set(initials.filter((key) => /^[A-Z0-9]$/.test(key))).size === labels.length;
  if (areKeys) return initials;
  return labels.length <= DIGITS.length ? DIGITS.slice(0, labels.length) : [];
}

/** Even rows, with as many buttons in each as a phone has room for. */
function columnsFor(count, longest) {
  const fitting = longest <= 5 ? MOST_IN_A_ROW : longest <= 8 ? 4 : longest <= 12 ? 3 : 2;
  return Math.ceil(count / Math.ceil(count / fitting));
}
