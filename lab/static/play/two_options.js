// The screen that the games with two options have in common.

import { number } from "../format.js";
import { choiceButtons } from "./choices.js";
import { seatColumns, tally, tallySentence } from "./tally.js";

export function twoOptions(view, choose) {
  const { labels } = view.rules;
  const showsCount = view.sees_totals;
  const counts = (played) => [played.count, view.seats - played.count];
  const countColumn = { title: `Chose ${labels[0]}`, cell: (played) => played.count };
  const countChart = {
    title: `Players who chose ${labels[0]}`,
    data: (rounds) => ({
      series: [{ points: rounds.map((played) => [played.round, played.count]) }],
      y: [0, view.seats],
      wholeY: true,
    }),
  };

  return {
    controls: choiceButtons(labels, choose),
    points: number,
    choice: (played) => labels[played.action],
    details: (played) => showsCount && tally(view, counts(played), played),
    spokenDetails: (played) => showsCount && tallySentence(view, counts(played)),
    columns: [
      { title: "You", cell: (played) => labels[played.action] },
      ...seatColumns(view),
      ...(showsCount ? [countColumn] : []),
    ],
    chart: showsCount ? countChart : null,
  };
}
