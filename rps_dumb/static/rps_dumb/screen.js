import { h } from "/static/lab/dom.js";
import { number } from "/static/lab/format.js";
import { row, scrolling, table } from "/static/lab/parts.js";
import { choiceButtons } from "/static/lab/play/choices.js";
import { tally, tallySentence } from "/static/lab/play/tally.js";

const MOST_COUNTS = 4;

export default function screen(view, { choose }) {
  const { labels } = view.rules;
  const showsCounts = view.sees_totals;
  const own = (played) => labels[played.action];
  const other = (played) => labels[played.opponent_action];
  const countsChart = {
    title: "Players who chose each option",
    data: (rounds) => ({
      series: labels.map((name, option) => ({
        name,
        points: rounds.map((played) => [played.round, played.counts[option]]),
      })),
      y: [0, view.seats],
      wholeY: true,
    }),
  };
  // Where the counts do not fit into the table, they are one press away, in a round's details.
  const initials = new Set(labels.map(([initial]) => initial));
  const listsCounts = showsCounts && labels.length <= MOST_COUNTS && initials.size === labels.length;
  const countColumns = [...initials].map((initial, option) => ({
    title: h("abbr", { title: `Players who chose ${labels[option]}` }, initial),
    cell: (played) => played.counts[option],
  }));

  return {
    ...payoffMatrix(view.rules),
    controls: choiceButtons(labels, choose),
    points: number,
    choice: own,
    story: (played) => `Your opponent chose ${other(played)}.`,
    details: (played) => showsCounts && tally(view, played.counts, played),
    spokenDetails: (played) => showsCounts && tallySentence(view, played.counts),
    columns: [
      { title: "You", cell: own },
      { title: "Opponent", cell: other },
      ...(listsCounts ? countColumns : []),
    ],
    chart: showsCounts ? countsChart : null,
  };
}

/** The matrix, with the cell of the last round marked. */
function payoffMatrix({ labels, matrix }) {
  const rows = matrix.map((payoffs, own) => row([labels[own], ...payoffs.map((p) => number(p))]));
  const grid = table(["You choose", ...labels], rows);
  grid.classList.add("matrix");
  const title = "Your points against each choice";

  function showRounds(rounds) {
    const played = rounds.at(-1);
    grid.querySelector(".marked")?.classList.remove("marked");
    if (played) rows[played.action].cells[played.opponent_action + 1].classList.add("marked");
  }

  const reference = h("section", { class: "card reference" }, h("h2", {}, title), scrolling(title, grid));
  return { reference, showRounds };
}
