// How many chose each option and, where the treatment shows it, who.

import { h } from "../dom.js";
import { LONGEST_SHORT_TEXT, scrolling } from "../parts.js";

const MOST_SEAT_COLUMNS = 8;
const LONGEST_COLUMN_LABEL = 4;
const MOST_SEATS_UNSCROLLED = 30;

/** A bar for each option of a played round, with the own choice in colour. */
export function tally(view, counts, { action, actions }) {
  const { labels } = view.rules;
  const line = (label, option) => [
    h("dt", {}, label),
    h(
      "dd",
      { class: option === action ? "count mine" : "count" },
      h("span", { class: "bar" }, h("i", { style: `width: ${(100 * counts[option]) / view.seats}%` })),
      h("b", { style: `width: ${String(view.seats).length}ch` }, counts[option]),
    ),
    actions && h("dd", { class: "who" }, choosers(view, actions, option)),
  ];
  const isStacked = labels.some((label) => label.length > LONGEST_SHORT_TEXT);
  return h("dl", { class: isStacked ? "tally stacked" : "tally" }, labels.map(line));
}

/** The same counts, for those who listen. */
export function tallySentence({ rules: { labels } }, counts) {
  return `In all, ${labels.map((label, option) => `${counts[option]} chose ${label}`).join(", ")}.`;
}

/** Names are plain text, to stay light in a crowd. */
function choosers(view, actions, option) {
  const seats = [...actions.keys()]
    .filter((seat) => actions[seat] === option)
    .map((seat) => (seat === view.seat ? `${seat + 1} (you)` : seat + 1));
  const names = seats.length ? `Player${seats.length > 1 ? "s" : ""} ${seats.join(", ")}` : "Nobody";
  return view.seats > MOST_SEATS_UNSCROLLED ? scrolling(`Who chose ${view.rules.labels[option]}`, names) : names;
}

/** History columns with every other player's choice, where they are shown and fit. */
export function seatColumns({ sees_everyone, seats, seat, rules: { labels } }) {
  const fits = seats <= MOST_SEAT_COLUMNS && labels.every((l) => l.length <= LONGEST_COLUMN_LABEL);
  if (!sees_everyone || !fits) return [];
  const others = [...Array(seats).keys()].filter((other) => other !== seat);
  return others.map((other) => ({
    title: h("abbr", { title: `Player ${other + 1}` }, `P${other + 1}`),
    cell: (played) => labels[played.actions[other]],
  }));
}
