// The experimenter's console.

import { fill, h, setText } from "../dom.js";
import { BUTTONS, closeRoundQuestion, handOverQuestion } from "./actions.js";
import { PersonDialog, ask } from "./dialogs.js";
import { showLink } from "./link.js";
import { Results } from "./results.js";
import { Roster } from "./roster.js";
import { byId, watch } from "./watch.js";
import * as words from "./words.js";

let view;
let everyone = new Map();
let personDialog = null;

const results = new Results();
const roster = new Roster({ onPerson: showPerson, onCloseRound: closeRound });
const buttons = BUTTONS.map(({ action, label, look = "", question }) => {
  const onclick = () => act({ action }, question?.(view));
  return h("button", { class: `button ${look}`, onclick }, label);
});
byId("results").append(results.element);
fill(byId("actions"), buttons);

const socket = watch("/socket?watch", {
  onView: draw,
  onAnswer: ({ message }) => showRefusal(message),
  onOpen: () => showLink(byId("join-link"), "/join"),
  explainFailure: (cause) =>
    "The database is not answering, so play waits and this page stands still. Nothing that " +
    `anyone has been shown is lost, and play goes on by itself when it is back. (${cause})`,
});

// Actions

async function act(message, question) {
  if (question && !(await ask(question))) return;
  showRefusal(socket.send(message) ? "" : "That was not sent, since there is no connection.");
}

/** The round is the one that was on the screen, so a slow answer never closes the next. */
function closeRound(group) {
  const { stage, round } = view.rounds[group - 1];
  act({ action: "close_round", group, stage, round }, closeRoundQuestion(group, round));
}

function showPerson(participant) {
  const person = everyone.get(participant);
  const handOver = () => act({ action: "hand_over", participant }, handOverQuestion(person.name));
  personDialog = new PersonDialog(person, handOver);
}

function showRefusal(message) {
  byId("refusal").hidden = !message;
  setText(byId("refusal"), message ?? "");
}

// Drawing

function draw(latest, changed) {
  view = latest;
  const { session } = view;
  if (changed.has("session")) drawSession(session);
  if (changed.has("charts")) results.draw(view.charts);
  byId("results").hidden = !view.charts.length;
  if (!session.bots_only) drawPeople(changed);
  const [headline, detail] = statusOf(view);
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  BUTTONS.forEach(({ offered }, index) => {
    buttons[index].hidden = session.bots_only || !offered(view);
  });
}

function drawSession(session) {
  setText(byId("title"), session.title);
  byId("main").hidden = false;
  byId("main").dataset.phase = session.paused && session.phase !== "done" ? "paused" : session.phase;
  byId("in-memory").hidden = !session.in_memory;
  byId("people").hidden = byId("side").hidden = session.bots_only;
  byId("join").hidden = session.phase === "done";
  byId("download").hidden = ["bots", "failed"].includes(session.phase);
  byId("report").hidden = !["instructions", "play", "done"].includes(session.phase);
  byId("results").open ||= session.bots_only;
  const audience = session.revealed ? "also on the projector" : "hidden from the projector";
  setText(byId("audience"), session.bots_only ? "" : audience);
}

function drawPeople(changed) {
  const people = view.people.map((person, index) => ({
    ...person,
    activity: view.activities[index],
    connected: view.connected[index],
    attempts: view.attempts[index],
  }));
  everyone = new Map(people.map((person) => [person.code, person]));
  roster.draw(view, people);
  personDialog?.update(everyone.get(personDialog.code));
  if (changed.has("payments")) drawPayments(view.payments, view.session.currency);
  if (changed.has("log")) drawLog(view.log);
}

function statusOf({ session, plan, groups, rounds, activities }) {
  const doing = (...kinds) => activities.filter((activity) => kinds.includes(activity)).length;
  if (session.phase === "bots") return ["The bots are playing…", "The results will appear here."];
  if (session.phase === "failed") return ["The bots could not finish", session.failure];
  if (session.bots_only) return ["The bots have played", "Every move is in the download."];
  if (session.phase === "lobby") {
    const places = words.count(session.places, "place");
    return [`Lobby: ${plan.present} of ${places} taken`, words.planInWords(plan)];
  }
  const seated = [...everyone.values()].filter((person) => person.group).length;
  const size = `${words.people(seated)} in ${words.count(groups.length, "group")}`;
  if (session.phase === "done") return [session.ended_early ? "Ended early" : "Finished", size];
  const prefix = session.paused ? "Paused: " : "";
  if (session.phase === "instructions") {
    return [`${prefix}${doing("ready")} of ${seated} have read the instructions`, size];
  }
  const open = rounds.flatMap(({ round }) => round ?? []);
  const lengths = new Set(groups.flatMap((group) => group.rounds));
  const length = lengths.size === 1 && groups[0].rounds[0];
  return [
    prefix + words.roundsInWords(Math.min(...open), Math.max(...open), length),
    words.dotted(size, open.length < groups.length && `${open.length} at play`),
  ];
}

function drawPayments({ each, total }, currency) {
  const paid = Object.keys(each).map((code) => everyone.get(code));
  const rows = paid.sort(words.byName).map((person) =>
    h(
      "tr",
      {},
      h("td", {}, person.name),
      h("td", {}, h("code", {}, person.code)),
      h("td", {}, person.group ? words.placeOf(person) : words.ACTIVITIES[person.activity][0]),
      h("td", { class: "number" }, currency + each[person.code]),
    ),
  );
  fill(byId("payments").querySelector("tbody"), rows);
  setText(byId("total"), currency + total);
  byId("payments").hidden = !Number(total); // A class that plays for points has nothing to pay.
}

function drawLog(entries) {
  const items = entries.map((entry) => {
    const time = new Date(entry.time * 1000).toLocaleTimeString("en-GB");
    const text = words.actionInWords(entry, everyone.get(entry.participant)?.name);
    return h("li", {}, h("time", { class: "muted" }, time), h("span", {}, text));
  });
  fill(byId("log"), items.length ? items.reverse() : h("li", { class: "muted" }, "None yet."));
}
