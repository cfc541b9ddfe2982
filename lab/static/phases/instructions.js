// The instructions, the quiz, and the wait for the rest of the group.

import { fill, h, setText } from "../dom.js";
import { button, instructionsText, waitingDots } from "../parts.js";

export function instructions(first, page) {
  const { stage, stages } = first.view;
  const quiz = quizForm(first.quiz, (answers) => page.request({ type: "quiz", stage, answers }));
  const footer = h("section", { class: "sheet", tabindex: -1 });
  const title = stages > 1 ? `Instructions for game ${stage + 1} of ${stages}` : "Instructions";
  const text = h("div", { class: "sheet" }, h("h1", {}, title), instructionsText(first.instructions));

  const steps = {
    quiz: () => quiz.element,
    ready: () => [
      h("h2", {}, first.quiz.length ? "All correct" : "Ready?"),
      h("p", {}, "You can open these instructions again at any time during the game."),
      button("I am ready", () => page.request({ type: "ready", stage }), "primary wide"),
    ],
    waiting: () => [
      h("h2", {}, "You are ready"),
      h("p", {}, "The game begins as soon as the rest of your group is ready too."),
      waitingDots(),
    ],
  };
  let step = null;

  function state({ ready, quiz: questions }) {
    const next = ready ? "waiting" : questions.length ? "quiz" : "ready";
    if (next === step) return;
    fill(footer, steps[next]());
    if (step) {
      footer.focus();
      page.announce(`${footer.querySelector("h2").textContent}.`);
    }
    step = next;
  }

  state(first);
  const refused = ({ message }) => quiz.complain(message);
  return { element: [text, footer], state, marks: quiz.mark, refused };
}

function quizForm(questions, submit) {
  const fields = questions.map(questionField);
  const problem = h("p", { class: "problem", role: "alert" });
  const complain = (message) => setText(problem, message);
  const chosen = (field) => field.querySelector("input:checked");
  let lastSent = null;

  function onsubmit(event) {
    event.preventDefault();
    const open = fields.find((field) => !chosen(field));
    if (open) {
      complain("Please answer every question.");
      return open.querySelector("input").focus();
    }
    // Attempts are recorded, so a double click must not count as two.
    const answers = fields.map((field) => Number(chosen(field).value));
    if (String(answers) !== lastSent) submit(answers);
    lastSent = String(answers);
  }

  function mark({ marks, hints }) {
    fields.forEach((field, index) => {
      const verdict = field.querySelector(".verdict");
      verdict.className = `verdict notice ${marks[index] ? "good" : "warn"}`;
      setText(verdict, marks[index] ? "Correct." : `Not quite. ${hints[index]}`);
    });
    complain("Some answers are not right yet. Read the hints, and try again.");
    chosen(fields[marks.indexOf(false)])?.focus();
  }

  const element = h(
    "form",
    { onsubmit },
    h("h2", {}, "A quick check"),
    h("p", { class: "muted" }, "A wrong answer costs you nothing: you get a hint and try again."),
    fields,
    problem,
    h("button", { class: "button primary wide" }, "Check my answers"),
  );
  return { element, mark, complain };
}

function questionField({ text, options }, index) {
  const verdict = h("p", { class: "verdict", id: `verdict-${index}` });
  const radio = { type: "radio", name: `question-${index}`, "aria-describedby": verdict.id };
  return h(
    "fieldset",
    {},
    h("legend", {}, `${index + 1}. ${text}`),
    options.map((option, value) =>
      h("label", { class: "option" }, h("input", { ...radio, value }), option),
    ),
    verdict,
  );
}
