import { number } from "/static/lab/format.js";
import { twoOptions } from "/static/lab/play/two_options.js";

// A linear payoff seldom has an end to its decimals.
const DECIMALS = 4;

export default function screen(view, { choose }) {
  const { labels } = view.rules;
  const shared = twoOptions(view, choose);
  const smallerSide = (played) => labels[played.winner];
  const levels = [{ name: "Half of the group", y: view.seats / 2 }];
  const withHalfway = (rounds) => ({ ...shared.chart.data(rounds), levels });
  return {
    ...shared,
    points: (value) => number(value, DECIMALS),
    story: (played) => `The smaller side was ${smallerSide(played)}.`,
    columns: [...shared.columns, { title: "Smaller side", cell: smallerSide }],
    chart: shared.chart && { ...shared.chart, data: withHalfway },
  };
}
