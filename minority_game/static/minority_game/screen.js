import { fixed, number } from "/static/lab/format.js";
import { twoOptions } from "/static/lab/play/two_options.js";

const LINEAR_DECIMALS = 4;

export default function screen(view, { choose }) {
  const { labels, payoff } = view.rules;
  const shared = twoOptions(view, choose);
  const smallerSide = (played) => labels[played.winner];
  const withHalfway = (rounds) => ({ ...shared.chart.data(rounds), levels: [{ y: view.seats / 2 }] });
  return {
    ...shared,
    points: payoff === "linear" ? (value) => fixed(value, LINEAR_DECIMALS) : number,
    story: (played) => `${shared.story(played)} The smaller side was ${smallerSide(played)}.`.trim(),
    columns: [...shared.columns, { title: "Smaller side", cell: smallerSide }],
    chart: shared.chart && { ...shared.chart, data: withHalfway },
  };
}
