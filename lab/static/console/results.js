// Play against theory and the bots' band: a panel for each statistic, game and treatment.

import { Chart } from "../chart.js";
import { fill, h, setText } from "../dom.js";
import { count, dotted } from "./words.js";

const PLAY_COLOR = 0;
const BAND_COLOR = 1;
const MOST_IN_ONE_ROW = 3;

export class Results {
  #grid = h("div", { class: "panels" });
  #legend = h("ul", { class: "chart-legend" });
  #figures = new Map();
  element = h("div", { class: "results" }, this.#grid, this.#legend);

  draw(charts) {
    const panels = charts.flatMap((chart) => chart.panels.map((panel) => ({ ...chart, ...panel })));
    const figures = panels.map((panel) => {
      const figure = this.#figure(panel);
      setText(figure.source, sourceOf(panel, charts));
      figure.chart.draw(plotOf(panel, panels));
      return figure.element;
    });
    if (figures.length !== this.#grid.childElementCount) fill(this.#grid, figures);
    this.element.style.setProperty("--columns", columnsFor(charts, panels.length));
    fill(this.#legend, panels.length > 0 && legendOf(panels));
  }

  #figure({ stage, treatment, seats, title }) {
    const key = JSON.stringify([stage, treatment, seats, title]);
    if (!this.#figures.has(key)) {
      const chart = new Chart(`${title}, by round`);
      const source = h("span", { class: "muted" });
      const caption = h("figcaption", {}, h("b", {}, title), source);
      const element = h("figure", {}, caption, chart.element);
      this.#figures.set(key, { chart, source, element });
    }
    return this.#figures.get(key);
  }
}

/** Treatments go below one another, so that a column holds one statistic. */
function columnsFor(charts, total) {
  const each = charts[0]?.panels.length;
  const isTable = charts.length > 1 && each > 1 && charts.every((c) => c.panels.length === each);
  if (isTable) return each;
  return total <= MOST_IN_ONE_ROW ? total : Math.ceil(Math.sqrt(total));
}

function sourceOf({ stage, treatment, groups, seats, block }, charts) {
  return dotted(
    charts.some((chart) => chart.stage > 0) && `Game ${stage + 1}`,
    charts.some((chart) => chart.treatment !== treatment) && treatment,
    `${groups > 1 ? "mean of " : ""}${count(groups, "group")} of ${seats}`,
    block > 1 && `in blocks of ${block} rounds`,
  );
}

function plotOf({ title, play, theory, band, block, rounds }, panels) {
  const middle = (index) => (index * block + 1 + Math.min((index + 1) * block, rounds)) / 2;
  const [lows, highs] = band ?? [[], []];
  // Panels of one statistic share a scale, so that treatments can be compared by eye.
  const alike = panels.filter((panel) => panel.title === title);
  const values = alike.flatMap((panel) => [panel.play, panel.theory ?? [], panel.band ?? []].flat(2));
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  return {
    series: [{ points: play.map((value, index) => [middle(index), value]), color: PLAY_COLOR }],
    bands: [{ points: lows.map((_, i) => [middle(i), lows[i], highs[i]]), color: BAND_COLOR }],
    levels: theory === null ? [] : [{ y: theory }],
    x: [1, rounds],
    y: [low > 0 && low < high / 2 ? 0 : low, high],
    formatY: (tick) => String(tick).replace("-", "−"),
  };
}

function legendOf(panels) {
  const key = (kind, color, text) =>
    h("li", {}, h("i", { class: kind, style: `color: var(${color})` }), text);
  const theories = panels.flatMap((panel) => (panel.theory === null ? [] : panel.theory_name));
  const share = Math.round(panels[0].coverage * 100);
  return [
    key("line", `--series-${PLAY_COLOR}`, "Play, by round"),
    [...new Set(theories)].map((name) => key("dashed", "--muted", name)),
    panels.some((panel) => panel.band) &&
      key("band", `--series-${BAND_COLOR}`, `Predicted by bots (${share}% band)`),
  ];
}
