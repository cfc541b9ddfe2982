import { range } from "/static/lab/dom.js";
import { playerName } from "/static/lab/format.js";
import { planForm } from "./form.js";
import { figuresFor } from "./figures.js";

export default function screen(view, actions) {
  const figures = figuresFor(view);
  const { share, points } = figures;
  const form = planForm(view, figures, actions);
  const bid = (played) => share(played.action);
  const sharesOf = (rounds, seat) =>
    rounds.map((played) => [played.round, played.allocations?.[seat] ?? played.allocation]);
  const charted = view.sees_totals ? range(view.seats) : [view.seat];

  return {
    controls: form,
    showRounds: form.showRounds,
    preview: form.preview,
    reconnected: form.askForPreview,
    mayEndEarly: view.rules.end_when_all_keep,
    points,
    choice(played) {
      if (played.kept) return "to keep the plan";
      const isBid = view.rules.mechanism === "modified";
      return isBid ? `a bid of ${bid(played)}` : `a plan with ${bid(played)} for you`;
    },
    story: (played) =>
      `Your share was ${share(played.allocation)} and your penalty ${points(played.penalty)}.`,
    details: (played) => [figures.split(played), figures.plans(played)],
    columns: [
      { title: "Bid", cell: (played) => (played.kept ? `kept ${bid(played)}` : bid(played)) },
      { title: "Share", cell: (played) => share(played.allocation) },
      { title: "Penalty", cell: (played) => points(played.penalty) },
    ],
    chart: {
      title: charted.length > 1 ? "Everyone’s share" : "Your share",
      data: (rounds) => ({
        series: charted.map((seat) => ({ name: playerName(seat, view), points: sharesOf(rounds, seat) })),
        y: [0, (2 * view.rules.resource) / view.seats],
      }),
    },
  };
}
