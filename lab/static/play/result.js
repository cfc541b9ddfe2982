// One played round, for the eye and for the ear.

import { h } from "../dom.js";
import { counted } from "../format.js";

const WHO_CHOSE = {
  human: "You chose",
  stand_in: "You missed this round, and a bot chose",
  bot: "This was before you joined, and a bot chose",
};

function story(played, screen) {
  return `${WHO_CHOSE[played.actor]} ${screen.choice(played)}. ${screen.story(played)}`.trim();
}

function points(played, screen) {
  return counted(screen.points(played.points), "point");
}

export function resultSentence(played, screen) {
  return `Round ${played.round}: ${points(played, screen)}. ${story(played, screen)}`;
}

export function resultOf(played, screen) {
  return h(
    "div",
    { class: "result" },
    h(
      "div",
      { class: "result-head" },
      h("h2", {}, `Round ${played.round}`),
      h("p", { class: "earned" }, points(played, screen)),
    ),
    h("p", { class: played.actor === "human" ? "story" : "story notice warn" }, story(played, screen)),
    screen.details(played),
  );
}
