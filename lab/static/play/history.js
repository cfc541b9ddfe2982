// Past rounds as a chart and a table, as far back as the `history` setting allows.

import { Chart } from "../chart.js";
import { h } from "../dom.js";
import { counted, number } from "../format.js";
import { button, row, scrolling, table } from "../parts.js";
import { resultOf } from "./result.js";

// However long the game, only this many more rounds are drawn than the person has asked for.
const PAGE = 100;
const NARROWEST_CHART = 10;

const NOT_PLAYED = { stand_in: "missed", bot: "before you" };

const OWN_POINTS = {
  title: "Your points",
  data: (rounds) => ({
    series: [{ points: rounds.map((played) => [played.round, played.points]) }],
    y: [0, 1],
    // Before the first result, numbers on this axis would suggest what a round can pay.
    ...(!rounds.length && { formatY: () => "" }),
  }),
};

export function history(view, screen) {
  const limit = view.history ?? Infinity;
  const plot = screen.chart ?? OWN_POINTS;
  const chart = new Chart(`${plot.title}, round by round. The history table has the numbers.`);
  const rounds = [];
  let drawn = PAGE;

  const titles = ["Round", ...screen.columns.map((column) => column.title), "Points"];
  const list = table(titles, []);
  const earlier = button("Show earlier rounds", showEarlier, "small");
  const heading = view.history ? `History: the last ${counted(limit, "round")}` : "History";
  const element = [
    limit > 1 && h("section", { class: "card" }, h("h2", {}, plot.title), chart.element),
    h("section", { class: "card history" }, h("h2", {}, heading), scrolling(heading, list, earlier)),
  ];

  /** Each round is a body of its own, so that its details come and go with it. */
  function bodyOf(played) {
    const opener = h("button", { class: "opener", "aria-expanded": "false", onclick: toggle }, played.round);
    const note = NOT_PLAYED[played.actor];
    const points = [note && h("small", {}, `${note} `), screen.points(played.points)];
    const cells = [opener, ...screen.columns.map((column) => column.cell(played)), points];
    const body = h("tbody", { class: note && "missed" }, row(cells));

    function toggle() {
      const details = body.rows[1];
      opener.setAttribute("aria-expanded", !details);
      if (details) return details.remove();
      const cell = h("td", { colspan: titles.length }, resultOf(played, screen));
      body.append(h("tr", { class: "opened" }, cell));
    }
    return body;
  }

  function showEarlier() {
    list.append(...rounds.slice(-drawn - PAGE, -drawn).reverse().map(bodyOf));
    drawn += PAGE;
    list.parentElement.focus({ preventScroll: true });
    redraw();
  }

  function redraw() {
    const shown = rounds.slice(-drawn);
    while (list.tBodies.length > shown.length) list.lastChild.remove();
    earlier.hidden = shown.length === rounds.length;
    const start = shown[0]?.round ?? 1;
    const width = Math.min(NARROWEST_CHART, limit, view.rounds);
    chart.draw({ x: [start, start + width - 1], formatY: number, ...plot.data(shown) });
  }

  /** Add those of these rounds that are new, and tell whether there were any. */
  function catchUp(played) {
    const known = rounds.at(-1)?.round ?? 0;
    const fresh = played.filter(({ round }) => round > known);
    for (const round of fresh) rounds.push(round);
    rounds.splice(0, rounds.length - limit);
    list.tHead.after(...fresh.slice(-drawn).reverse().map(bodyOf));
    redraw();
    return fresh.length > 0;
  }

  return { element, catchUp, rounds: () => rounds, last: () => rounds.at(-1) };
}
