// Small pieces that several phases and games are built from.

import { h } from "./dom.js";

/** Text with more letters than this may wrap in a table. */
export const LONGEST_SHORT_TEXT = 12;

/** A button that ignores the second half of a double click, which was aimed at its forerunner. */
export function button(label, action, kind = "") {
  const onclick = (event) => event.detail > 1 || action();
  return h("button", { type: "button", class: `button ${kind}`, onclick }, label);
}

/** A box that scrolls, by keyboard too. */
export function scrolling(label, ...children) {
  return h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, children);
}

/** A table whose rows begin with their heading. */
export function table(titles, rows) {
  const head = h("tr", {}, titles.map((title) => h("th", { scope: "col" }, wrapped(title))));
  return h("table", { class: "figures" }, h("thead", {}, head), h("tbody", {}, rows));
}

export function row([heading, ...cells], attributes = {}) {
  const data = cells.map((cell) => h("td", {}, wrapped(cell)));
  return h("tr", attributes, h("th", { scope: "row" }, wrapped(heading)), data);
}

/** Numbers never break. Long labels do, so that they push no number out of sight. */
function wrapped(cell) {
  const isLong = typeof cell === "string" && cell.length > LONGEST_SHORT_TEXT && /[\p{L} ]/u.test(cell);
  return isLong ? h("span", { class: "long" }, cell) : cell;
}

/** A few named values side by side, from [name, value] pairs. */
export function facts(pairs) {
  const fact = ([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return h("dl", { class: "facts" }, pairs.map(fact));
}

/** What the experimenter knows a person by. */
export function identity({ code, label }) {
  const pairs = [["Your code", h("code", {}, code)]];
  return facts(label ? [["Your label", label], ...pairs] : pairs);
}

export function waitingDots() {
  return h("div", { class: "dots", "aria-hidden": "true" }, h("i"), h("i"), h("i"));
}

/** The instructions are the only markup that the server sends. It escapes all text in them. */
export function instructionsText(html) {
  const element = h("div", { class: "prose" });
  element.innerHTML = html;
  return element;
}
