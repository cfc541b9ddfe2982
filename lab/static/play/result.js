// One played round, for the eye and for the ear.

import { h } from "../dom.js";
import { counted } from "../format.js";

const NOT_PLAYED = {
  stand_in: "You missed this round. A bot stood in, and its points are not yours.",
  bot: "This was before you joined. A bot played, and its points are not yours.",
};

const sentences = (...parts) => parts.filter(Boolean).join(" ");

function story(played, screen) {
  const who = played.actor === "human" ? "You" : "The bot";
  return sentences(`${who} chose ${screen.choice(played)}.`, screen.story?.(played));
}

function points(played, screen) {
  return counted(screen.points(played.points), "point");
}

export function resultSentence(played, screen) {
  return sentences(
    `Round ${played.round}: ${points(played, screen)}.`,
    NOT_PLAYED[played.actor],
    story(played, screen),
    screen.spokenDetails?.(played),
  );
}

export function resultOf(played, screen) {
  const absence = NOT_PLAYED[played.actor];
  return h(
    "div",
    { class: "result" },
    h(
      "div",
      { class: "result-head" },
      h("h2", {}, `Round ${played.round}`),
      h("p", { class: "earned" }, points(played, screen)),
    ),
    absence && h("p", { class: "absence notice warn" }, absence),
    h("p", { class: "story" }, story(played, screen)),
    screen.details(played),
  );
}
