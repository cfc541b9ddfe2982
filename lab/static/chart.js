// A line chart in plain SVG. It fills its element, whose height comes from CSS.

import { fill, h, range, svg } from "./dom.js";

const COLORS = 10;
const MOST_DOTS = 60;

export class Chart {
  #plot = h("div", { class: "chart-plot", role: "img" });
  #legend = h("ul", { class: "chart-legend" });
  #data = { series: [] };
  #frame = 0;

  /** `label` says what the chart shows, to those who cannot see it. */
  constructor(label) {
    this.#plot.setAttribute("aria-label", label);
    this.element = h("div", { class: "chart" }, this.#plot, this.#legend);
    new ResizeObserver(() => this.draw(this.#data)).observe(this.#plot);
  }

  /**
   * Show new data with the next frame. All but `series` may be left out.
   *
   * series: [{name, points: [[x, y], …], color, dashed}]; `color` is an index into the palette
   * bands:  [{name, points: [[x, low, high], …], color}]
   * levels: [{name, y, color}], dashed across the whole width
   * x, y:   [low, high] that the axis covers at least
   * wholeY: put ticks only at whole numbers, as the x axis always does
   * formatY: turns a tick into text
   */
  draw(data) {
    this.#data = data;
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#render(this.#data);
    });
  }

  #render({ series, bands = [], levels = [], x = [], y = [], wholeY, formatY = String }) {
    const lines = series.map((line, color) => ({ color, ...line }));
    fill(
      this.#legend,
      legendItems(lines.length + bands.length + levels.length > 1 ? lines : [], "line"),
      legendItems(bands, "band"),
      legendItems(levels, "dashed"),
    );
    const { clientWidth: width, clientHeight: height } = this.#plot;
    if (!width) return;
    const em = parseFloat(getComputedStyle(this.#plot).fontSize);
    const points = [...lines, ...bands].flatMap((line) => line.points);
    const xs = extent([...x, ...points.map(([value]) => value)]);
    const ys = extent([...y, ...levels.map((level) => level.y), ...points.flatMap(withoutX)]);
    const yTicks = ticks(ys, height / (3.2 * em), wholeY);
    const left = (Math.max(...yTicks.map((tick) => formatY(tick).length)) * 0.62 + 1) * em;
    const right = width - 1.3 * em;
    const toX = scale(xs, left, right);
    const toY = scale(ys, height - 2 * em, 0.7 * em);
    const path = (corners) => `M${corners.map(([a, b]) => `${toX(a)},${toY(b)}`).join("L")}`;
    const across = (value) => `M${left},${toY(value)}H${right}`;

    const axes = [
      svg("path", { class: "chart-grid", d: yTicks.map(across).join("") }),
      yTicks.map((tick) =>
        svg("text", { x: left - em / 2, y: toY(tick) + em / 3, class: "end" }, formatY(tick)),
      ),
      ticks(xs, width / (6 * em), true).map((tick) =>
        svg("text", { x: toX(tick), y: height - 0.4 * em }, tick),
      ),
    ];
    const areas = bands.filter(hasPoints).map((band) => {
      const lower = band.points.map(([at, low]) => [at, low]);
      const upper = band.points.map(([at, , high]) => [at, high]).reverse();
      return mark("chart-band", band, `${path([...lower, ...upper])}Z`);
    });
    const strokes = lines.filter(hasPoints).map((line) => {
      if (line.dashed) return mark("chart-line dashed", line, path(line.points));
      const dots = line.points.length <= MOST_DOTS ? line.points : [];
      return [
        mark("chart-line", line, path(line.points)),
        mark("chart-dots", line, dots.map((point) => `${path([point])}h0`).join("")),
      ];
    });
    const rules = levels.map((level) => mark("chart-line dashed", level, across(level.y)));
    fill(this.#plot, svg("svg", { width, height, "aria-hidden": "true" }, axes, areas, rules, strokes));
  }
}

const hasPoints = (line) => line.points.length > 0;
const withoutX = (point) => point.slice(1);

function paint({ color }) {
  return `color: var(${color === undefined ? "--muted" : `--series-${color % COLORS}`})`;
}

function mark(kind, line, d) {
  return svg("path", { class: kind, style: paint(line), d });
}

function legendItems(lines, kind) {
  const key = (line) => h("i", { class: line.dashed ? "dashed" : kind, style: paint(line) });
  return lines.filter((line) => line.name).map((line) => h("li", {}, key(line), line.name));
}

function extent(values) {
  if (!values.length) return [0, 1];
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  return high - low > 1e-9 ? [low, high] : [low, low + 1];
}

function scale([low, high], from, to) {
  return (value) => Math.round((from + ((value - low) / (high - low)) * (to - from)) * 10) / 10;
}

/** About `count` round numbers within a range, and at least two where the range allows. */
function ticks([low, high], count, whole) {
  const rough = (high - low) / Math.max(count, 2.5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const round = [1, 2, 5, 10].find((factor) => factor * power * 1.3 >= rough) * power;
  const step = whole ? Math.max(round, 1) : round;
  const first = Math.ceil(low / step - 1e-9);
  const last = Math.floor(high / step + 1e-9);
  return range(last - first + 1).map((index) => Number(((first + index) * step).toPrecision(12)));
}
