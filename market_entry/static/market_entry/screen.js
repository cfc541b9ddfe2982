import { h } from "/static/lab/dom.js";
import { number } from "/static/lab/format.js";
import { row, scrolling, table } from "/static/lab/parts.js";
import { twoOptions } from "/static/lab/play/two_options.js";

export default function screen(view, { choose }) {
  return { ...twoOptions(view, choose), ...(view.rules.table && payoffTable(view)) };
}

/** The payoff table, with the row of the last round marked and kept in view. */
function payoffTable({ seats, rules: { labels, table: payoffs } }) {
  const lines = linesOf(payoffs, seats);
  const rows = lines.map(({ from, to, pays }) => row([from === to ? from : `${from} to ${to}`, ...pays]));
  const titles = [`Players who choose ${labels[0]}`, ...labels.map((label) => `${label} pays`)];
  const box = scrolling("Points in a round", table(titles, rows));

  function showRounds(rounds) {
    if (!rounds.length) return;
    const marked = rows[lines.findIndex(({ to }) => rounds.at(-1).count <= to)];
    box.querySelector(".marked")?.classList.remove("marked");
    marked.classList.add("marked");
    requestAnimationFrame(() => (box.scrollTop = marked.offsetTop - box.clientHeight / 2));
  }

  const reference = h("section", { class: "card reference" }, h("h2", {}, "Points in a round"), box);
  return { reference, showRounds };
}

/** Counts that pay the same share a line. An option that nobody chose pays nobody. */
function linesOf([first, second], seats) {
  const lines = [];
  for (let count = 0; count <= seats; count++) {
    const pays = [count > 0 ? number(first[count]) : "–", count < seats ? number(second[count]) : "–"];
    if (String(lines.at(-1)?.pays) === String(pays)) lines.at(-1).to = count;
    else lines.push({ from: count, to: count, pays });
  }
  return lines;
}
