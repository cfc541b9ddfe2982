// The console's vocabulary.

/** What a person may be doing: its name, and the tone of their chip. */
export const ACTIVITIES = {
  consent: ["Reading the consent text", "waiting"],
  lobby: ["In the lobby", "fine"],
  reading: ["Reading", "waiting"],
  failing: ["Failing the quiz", "trouble"],
  ready: ["Ready", "fine"],
  choosing: ["Choosing", "waiting"],
  chosen: ["Chosen", "fine"],
  away: ["Away", "trouble"],
  handed_over: ["Handed to a bot", "trouble"],
  questionnaire: ["At the questionnaire", "waiting"],
  done: ["Finished", "fine"],
  declined: ["Declined consent", "out"],
  sent_home: ["Sent home", "out"],
  no_seat: ["No seat", "out"],
  left: ["Left the lobby", "out"],
};

export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

export const people = (number) => count(number, "person", "people");

export function listed(items) {
  return new Intl.ListFormat("en").format(items);
}

/** Join the parts of a line that apply. */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

export function roundsInWords(slowest, fastest, rounds) {
  const now = slowest === fastest ? `Round ${slowest}` : `Rounds ${slowest}–${fastest}`;
  return rounds ? `${now} of ${rounds}` : now;
}

const collator = new Intl.Collator("en", { numeric: true });

export const byName = (one, other) => collator.compare(one.name, other.name);

export function placeOf(person) {
  return person.group ? `Group ${person.group}, seat ${person.seat}` : "No seat";
}

/** Say what "Start now" would do. */
export function planInWords({ present, refusal, groups, undecided, sent_home: sentHome }) {
  if (!present) return "It starts by itself when all are taken, or when you say so.";
  if (refusal) return refusal;
  const differ = new Set(groups.map((kind) => kind.treatment)).size > 1;
  const kinds = groups.map(
    (kind) =>
      `${count(kind.count, "group")} of ${people(kind.people)}` +
      (kind.bots ? ` with ${count(kind.bots, "bot")}` : "") +
      (differ ? ` (${kind.treatment})` : ""),
  );
  const rest = sentHome ? `, and sends ${people(sentHome)} home with the show-up fee` : "";
  const leftOut = undecided ? ` It leaves out ${people(undecided)} still at the consent text.` : "";
  return `Starting now forms ${listed(kinds)}${rest}.${leftOut}`;
}

export function actionInWords(entry, name) {
  return {
    start: "Started",
    begin: "Cut the instructions short",
    pause: "Paused",
    resume: "Resumed",
    close_round: `Closed round ${entry.round} of group ${entry.group}`,
    hand_over: `Handed ${name}'s seat to a bot`,
    end: "Ended the session",
    reveal: "Revealed the results",
    hide: "Hid the results",
  }[entry.action];
}
