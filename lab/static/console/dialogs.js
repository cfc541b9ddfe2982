// Questions before dangerous actions, and a person's details.

import { h, setText } from "../dom.js";
import { showLink } from "./link.js";
import { ACTIVITIES, count, dotted, placeOf } from "./words.js";

const IN_A_GAME = ["reading", "failing", "ready", "choosing", "chosen", "away"];

/** Resolve to whether the experimenter means it. The focus starts on the safe answer. */
export function ask({ question, text, yes, danger }) {
  const dialog = open(
    question,
    h("p", {}, text),
    h(
      "form",
      { method: "dialog", class: "buttons" },
      h("button", { class: "button", autofocus: true }, "Cancel"),
      h("button", { class: `button ${danger ? "danger" : "primary"}`, value: "yes" }, yes),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

export class PersonDialog {
  #status = h("p");
  #handOver;
  #dialog;

  constructor(person, onHandOver) {
    this.code = person.code;
    const link = h("div", { class: "rejoin" });
    this.#handOver = h("button", { class: "button", onclick: onHandOver }, "Hand the seat to a bot");
    this.#dialog = open(
      person.name,
      this.#status,
      h("h3", {}, "Rejoin link"),
      h("p", { class: "muted small" }, "It opens this seat on any device: show it to nobody else."),
      link,
      h(
        "form",
        { method: "dialog", class: "buttons" },
        h("button", { class: "button", autofocus: true }, "Close"),
        this.#handOver,
      ),
    );
    showLink(link, `/rejoin/${person.code}`);
    this.update(person);
  }

  update(person) {
    if (!this.#dialog.open) return;
    const status = dotted(
      person.group && placeOf(person),
      ACTIVITIES[person.activity][0],
      person.attempts && count(person.attempts, "quiz attempt"),
      person.connected ? "connected" : "disconnected",
    );
    setText(this.#status, status);
    this.#handOver.hidden = !IN_A_GAME.includes(person.activity);
  }
}

function open(title, ...children) {
  const dialog = h("dialog", { class: "card", "aria-label": title }, h("h2", {}, title), children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
