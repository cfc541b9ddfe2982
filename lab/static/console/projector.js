// The screen that the room sees.

import { setText } from "../dom.js";
import { showLink } from "./link.js";
import { Results } from "./results.js";
import { byId, watch } from "./watch.js";
import { dotted, people, roundsInWords } from "./words.js";

const results = new Results();
byId("screen").append(results.element);

watch("/projector/socket", {
  onView: draw,
  onOpen: () => showLink(byId("join"), "/join"),
  explainFailure: () => "Please wait a moment: play goes on by itself.",
});

function draw({ room, charts }, changed) {
  const layout = room.phase === "lobby" ? "lobby" : "progress";
  byId("screen").dataset.layout = charts.length ? "results" : layout;
  byId("join").hidden = !room.joinable;
  if (changed.has("charts")) results.draw(charts);

  const { headline, detail = "", share } = statusOf(room);
  setText(byId("headline"), room.paused && room.phase !== "done" ? "Paused" : headline);
  setText(byId("detail"), detail);
  byId("meter").hidden = share === undefined;
  byId("meter").firstChild.style.width = `${100 * (share || 0)}%`;
}

function statusOf(room) {
  const { chosen, ready, seconds } = room;
  const awaited = chosen + room.choosing;
  switch (room.phase) {
    case "lobby":
      return { headline: "Scan or type to join", detail: `${people(room.people)} here` };
    case "instructions":
      return {
        headline: "Please read the instructions",
        detail: `${ready} of ${room.people} are ready`,
        share: ready / room.people,
      };
    case "play":
      return {
        headline: roundsInWords(room.slowest, room.fastest, room.rounds),
        detail: dotted(`${chosen} of ${awaited} have chosen`, seconds !== null && `${seconds} s`),
        share: chosen / awaited,
      };
    case "bots":
      return { headline: "The bots are playing" };
    case "failed":
      return { headline: "The bots could not finish" };
    default:
      return room.people
        ? { headline: "Thank you for playing", detail: `${people(room.people)} took part` }
        : { headline: "The session is over" };
  }
}
