// The exit questionnaire.

import { h, setText } from "../dom.js";

export function questionnaire({ questions, max_length }, page) {
  const problem = h("p", { class: "problem", role: "alert" });

  function field({ name, text, options }) {
    if (!options.length) {
      const answer = h("textarea", { name, rows: 3, maxlength: max_length });
      return h("label", { class: "free-text" }, h("span", {}, text), answer);
    }
    const option = (value, label = value) =>
      h("label", { class: "option" }, h("input", { type: "radio", name, value }), label);
    const choices = [...options.map((value) => option(value)), option("", "prefer not to say")];
    return h("fieldset", {}, h("legend", {}, text), choices);
  }

  function onsubmit(event) {
    event.preventDefault();
    const answers = Object.fromEntries(new FormData(event.target));
    page.request({ type: "questionnaire", answers });
  }

  const element = h(
    "form",
    { class: "sheet", onsubmit },
    h("h1", {}, "A few last questions"),
    h("p", { class: "muted" }, "You may leave any of them open."),
    questions.map(field),
    problem,
    h("button", { class: "button primary wide" }, "Finish"),
  );
  return { element, refused: ({ message }) => setText(problem, message) };
}
