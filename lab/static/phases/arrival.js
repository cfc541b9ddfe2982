// The pages before a seat, and those for people who get none.

import { h } from "../dom.js";
import { button, facts, identity, waitingDots } from "../parts.js";

const TOO_MANY_TABS = 4409;

const NO_SEAT = {
  declined: ["You have chosen not to take part", "That is fine. Thank you for your time."],
  sent_home: [
    "There is no seat for you this time",
    "We could not place you in a group. This has nothing to do with you. Thank you for coming.",
  ],
  late: [
    "The session has started without you",
    "There is no free seat, or the session is already over. Please speak to the experimenter.",
  ],
};

function notice(title, text, ...more) {
  return { element: h("div", { class: "sheet centered" }, h("h1", {}, title), h("p", {}, text), more) };
}

export function consent(state, page) {
  const answer = (given) => () => page.request({ type: "consent", given });
  const element = h(
    "div",
    { class: "sheet" },
    h("h1", {}, "Before you take part"),
    h("p", { class: "consent" }, state.text),
    h(
      "div",
      { class: "actions" },
      button("I agree", answer(true)),
      button("I do not agree", answer(false)),
    ),
  );
  return { element };
}

export function lobby(state) {
  const text = "Keep this page open. It moves on by itself when the session starts.";
  return notice("You are in", text, waitingDots(), identity(state));
}

export function noSeat(state) {
  const { currency, total } = state.payment;
  const fee = Number(total) > 0 && facts([["You are paid for coming", currency + total]]);
  return notice(...NO_SEAT[state.reason], fee, identity(state));
}

export function stopped(code) {
  if (code !== TOO_MANY_TABS) {
    return notice("This session is closed", "Please ask the experimenter for a new link.");
  }
  const again = button("Use this tab", () => location.reload(), "primary");
  return notice("You have this page open in other tabs", "Your seat is safe.", again);
}
