// How many chose each option and, where the treatment shows it, who.

import { h } from "../dom.js";

const MOST_SEAT_COLUMNS = 8;
const LONGEST_COLUMN_LABEL = 4;

/** `actions` is each seat's choice, or undefined. Names are plain text, to stay light in a crowd. */
export function tally(view, counts, actions) {
  const seatsOf = counts.map(() => []);
  actions?.forEach((action, seat) => {
    seatsOf[action].push(seat === view.seat ? `${seat + 1} (you)` : seat + 1);
  });
  const line = (label, option) => [
    h("dt", {}, label),
    h(
      "dd",
      { class: "count" },
      h("span", { class: "bar" }, h("i", { style: `width: ${(100 * counts[option]) / view.seats}%` })),
      h("b", {}, counts[option]),
    ),
    actions && h("dd", { class: "who" }, names(seatsOf[option])),
  ];
  return h("dl", { class: "tally" }, view.rules.labels.map(line));
}

function names(seats) {
  return seats.length ? `Player${seats.length > 1 ? "s" : ""} ${seats.join(", ")}` : "Nobody";
}

/** History columns with every other player's choice, where they are shown and fit. */
export function seatColumns({ information, seats, seat, rules: { labels } }) {
  const fits = seats <= MOST_SEAT_COLUMNS && labels.every((l) => l.length <= LONGEST_COLUMN_LABEL);
  if (information !== "full" || !fits) return [];
  const others = [...Array(seats).keys()].filter((other) => other !== seat);
  return others.map((other) => ({
    title: h("abbr", { title: `Player ${other + 1}` }, `P${other + 1}`),
    cell: (played) => labels[played.actions[other]],
  }));
}
