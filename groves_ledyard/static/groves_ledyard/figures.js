// The numbers of a round, played or previewed.

import { range } from "/static/lab/dom.js";
import { fixed, number, playerName } from "/static/lab/format.js";
import { row, scrolling, table } from "/static/lab/parts.js";

const POINT_DECIMALS = 5;
const SHARE_DIGITS = 6;

export function figuresFor(view) {
  const wholeDigits = Math.floor(Math.log10(view.rules.resource)) + 1;
  const share = (value) => number(value, Math.max(SHARE_DIGITS - wholeDigits, 2));
  const points = (value) => fixed(value, POINT_DECIMALS);
  const seats = range(view.seats);
  const playerRow = (seat, cells) =>
    row([playerName(seat, view), ...cells], { class: seat === view.seat && "own" });

  /** Each player's line of the own plan, the split and the penalties, as far as they are told. */
  function split({ plan, allocations, penalties }) {
    const columns = [
      ["Your plan", plan, share],
      ["Share", allocations, share],
      ["Penalty", penalties, points],
    ].filter(([, values]) => values);
    if (!columns.length) return null;
    const cells = (seat) => columns.map(([, values, write]) => write(values[seat]));
    const rows = seats.map((seat) => playerRow(seat, cells(seat)));
    return scrolling("The split", table(["Player", ...columns.map(([title]) => title)], rows));
  }

  /** `plans[share][author]`, with a row for each author. */
  function plans({ plans: shares }) {
    if (!shares) return null;
    const titles = seats.map((seat) => `For ${seat === view.seat ? "you" : `P${seat + 1}`}`);
    const rows = seats.map((author) => playerRow(author, shares.map((of) => share(of[author]))));
    return scrolling("Everyone’s plan", table(["Plan of", ...titles], rows));
  }

  return { share, points, split, plans };
}
