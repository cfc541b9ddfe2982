// The last page: the score, and the payment worked out.

import { h } from "../dom.js";
import { counted, number } from "../format.js";
import { identity, row } from "../parts.js";

const DECIMALS = 4;

const points = (value) => counted(number(value, DECIMALS), "point");

export function done(state) {
  const { payment } = state;
  const { currency, games } = payment;
  const isPaid = Number(payment.total) > 0 || games.some((game) => game.exchange_rate > 0);
  const score = games.reduce((sum, game) => sum + game.points, 0);
  const element = h(
    "div",
    { class: "sheet centered" },
    h("h1", {}, "Thank you for playing"),
    payment.ended_early && h("p", {}, "The experimenter ended the session early."),
    h("p", { class: "muted grand-name" }, isPaid ? "Your payment" : "Your score"),
    h("p", { class: "grand" }, isPaid ? currency + payment.total : points(score)),
    h(
      "table",
      { class: "figures receipt" },
      games.map((game, stage) => gameRows(game, stage, payment, isPaid)),
      isPaid && moneyRows(payment),
    ),
    identity(state),
    h("p", { class: "muted" }, isPaid ? "Keep this page open until you are paid." : "You may close this page."),
  );
  return { element };
}

function gameRows(game, stage, { games, currency }, isPaid) {
  const kind = game.pay === "last" ? "the last" : "drawn at random";
  const listed = game.paid_rounds.map(([round, value]) => row([`Round ${round}, ${kind}`, points(value)]));
  const sumName = listed.length ? "Together" : `${counted(game.rounds_played, "round")} played`;
  const title = h("tr", {}, h("th", { colspan: 2, class: "title" }, `Game ${stage + 1}`));
  return h(
    "tbody",
    {},
    games.length > 1 && title,
    listed,
    listed.length !== 1 && row([sumName, points(game.points)]),
    isPaid && row(["Each point is worth", currency + number(game.exchange_rate, 12, 2)]),
  );
}

function moneyRows({ games, currency, earnings, show_up_fee, total }) {
  const isFloored = games.reduce((sum, game) => sum + game.points * game.exchange_rate, 0) < 0;
  return h(
    "tbody",
    {},
    row([`Earnings from play${isFloored ? " (never below zero)" : ""}`, currency + earnings]),
    Number(show_up_fee) > 0 && row(["For coming", currency + show_up_fee]),
    row(["Total", currency + total], { class: "sum" }),
  );
}
