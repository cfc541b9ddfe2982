// Everyone in the session, by group. Elements are kept and changed in place, so that a thousand
// people are cheap to redraw, and a button never moves from under the pointer or loses the focus.

import { fill, h, setText } from "../dom.js";
import { byId } from "./watch.js";
import { ACTIVITIES, byName, count, dotted, listed, people, roundsInWords } from "./words.js";

const HOLDING_UP = ["choosing", "reading", "failing"];
const MOST_NAMED = 6;
const LARGE_GROUP = 24;
const DISCONNECTED = "disconnected";

const isMissed = ({ connected, activity }) =>
  !connected && activity !== "done" && ACTIVITIES[activity][1] !== "out";

export class Roster {
  #onPerson;
  #onCloseRound;
  #filters = new Map();
  #chips = new Map();
  #cards = new Map();
  #filter = null;
  #latest;

  constructor({ onPerson, onCloseRound }) {
    this.#onPerson = onPerson;
    this.#onCloseRound = onCloseRound;
    const kinds = [...Object.entries(ACTIVITIES), [DISCONNECTED, ["Disconnected", "offline"]]];
    for (const [kind, [name, tone]] of kinds) {
      const onclick = () => this.#choose(this.#filter === kind ? null : kind);
      const button = h("button", { class: `chip ${tone}`, onclick }, `${name} `, h("b"));
      this.#filters.set(kind, byId("filters").appendChild(button));
    }
    byId("search").addEventListener("input", () => this.#choose(this.#filter));
  }

  draw(view, everyone) {
    this.#latest = [view, everyone];
    this.#drawFilters(everyone);
    const members = new Map([...view.groups.map((group) => [group.number, []]), [null, []]]);
    for (const person of everyone) members.get(person.group).push(person);
    const cards = [...members].map(([number, its]) => this.#drawCard(view, number, its));
    if (cards.length !== byId("groups").childElementCount) fill(byId("groups"), cards);
    byId("nobody").hidden = cards.some((card) => !card.hidden);
    setText(byId("nobody"), everyone.length ? "Nobody matches." : "People appear here as they join.");
  }

  #choose(filter) {
    this.#filter = filter;
    this.draw(...this.#latest);
  }

  #drawFilters(everyone) {
    for (const [kind, button] of this.#filters) {
      const number = everyone.filter((person) => isOfKind(person, kind)).length;
      const isChosen = kind === this.#filter;
      // Both stay while a round is open, or the row would jump at every round.
      const isSteady = ["choosing", "chosen"].includes(kind) && this.#latest[0].session.phase === "play";
      button.hidden = !number && !isChosen && !isSteady;
      button.setAttribute("aria-pressed", isChosen);
      setText(button.lastChild, number);
    }
  }

  #drawCard(view, number, members) {
    if (!this.#cards.has(number)) this.#cards.set(number, this.#newCard(number));
    const card = this.#cards.get(number);
    const search = byId("search").value.trim().toLowerCase();
    const isCrowd = !number || members.length > LARGE_GROUP;
    const chips = members.map((person) => this.#drawChip(person, search));
    if (chips.some((chip) => chip.parentNode !== card.seats)) {
      members.sort(isCrowd ? byName : (a, b) => a.seat - b.seat);
      fill(card.seats, members.map(({ code }) => this.#chips.get(code)));
    }
    card.element.hidden = chips.every((chip) => chip.hidden);
    card.element.classList.toggle("wide", isCrowd);
    if (!number) {
      setText(card.title, view.plan ? "Lobby" : "Without a seat");
      return card.element;
    }
    const [group, round] = [view.groups[number - 1], view.rounds[number - 1]];
    const differ = view.groups.some(({ treatment }) => treatment !== group.treatment);
    setText(card.about, dotted(differ && group.treatment, group.bots && count(group.bots, "bot")));
    setText(card.round, roundOf(group, round));
    setText(card.waiting, waitingFor(members, round, view.session));
    card.close.hidden = !round.round;
    return card.element;
  }

  #newCard(number) {
    const onclick = () => this.#onCloseRound(number);
    const label = `Close round of group ${number}`;
    const card = {
      title: h("h3", {}, `Group ${number}`),
      about: h("span", { class: "muted small" }),
      round: h("span", { class: "round small" }),
      seats: h("div", { class: "seats" }),
      waiting: h("p", { class: "muted small" }),
      close: h("button", { class: "button small", "aria-label": label, onclick }, "Close round"),
    };
    const header = h("header", {}, card.title, card.about, card.round);
    const footer = number && h("footer", {}, card.waiting, card.close);
    return { ...card, element: h("section", { class: "group" }, header, footer, card.seats) };
  }

  #drawChip(person, search) {
    const { code, name, activity, attempts } = person;
    if (!this.#chips.has(code)) {
      this.#chips.set(code, h("button", { onclick: () => this.#onPerson(code) }));
    }
    const chip = this.#chips.get(code);
    const [doing, tone] = ACTIVITIES[activity];
    const text = activity === "failing" ? `${name} ×${attempts}` : name;
    const seat = person.group && `seat ${person.seat}`;
    const title = dotted(text, seat, doing, isMissed(person) && DISCONNECTED);
    if (chip.title !== title) {
      chip.title = chip.ariaLabel = title;
      chip.className = `chip ${tone}${isMissed(person) ? " offline" : ""}`;
      chip.textContent = text;
    }
    const isFound = name.toLowerCase().includes(search) || code.startsWith(search);
    const isShown = isFound && (!this.#filter || isOfKind(person, this.#filter));
    if (chip.hidden === isShown) chip.hidden = !isShown;
    return chip;
  }
}

function isOfKind(person, kind) {
  return kind === DISCONNECTED ? isMissed(person) : person.activity === kind;
}

function roundOf({ rounds }, { stage, round, seconds, played }) {
  if (stage === rounds.length) return `${count(played, "round")} played`;
  return dotted(
    rounds.length > 1 && `Game ${stage + 1}`,
    round ? roundsInWords(round, round, rounds[stage]) : "Instructions",
    Number.isInteger(seconds) && `${seconds} s`,
  );
}

function waitingFor(members, { round, running }, { paused }) {
  if (round && !running) return paused ? "Paused" : "Stopped until someone is back";
  const awaited = members.filter(({ activity }) =>
    round ? activity === "choosing" : HOLDING_UP.includes(activity),
  );
  if (!awaited.length) return "";
  const isFew = awaited.length <= MOST_NAMED && awaited.length <= members.length / 2;
  return `Waiting for ${isFew ? listed(awaited.map(({ name }) => name)) : people(awaited.length)}`;
}
