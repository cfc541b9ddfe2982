import { fill, h, range } from "/static/lab/dom.js";
import { counted, fixed } from "/static/lab/format.js";
import { facts, row, scrolling, table } from "/static/lab/parts.js";
import { choiceButtons } from "/static/lab/play/choices.js";

const NO_OFFER = -1;

const points = (value) => fixed(value, 2);
const marked = (marks) => range(marks.length).filter((partner) => marks[partner]);
const numbers = (partners) => partners.map((partner) => partner + 1).join(", ") || "–";

export default function screen(view, { choose }) {
  const { side, proposes, dating_frame } = view.rules;
  const words = {
    match: dating_frame ? "date" : "match",
    matches: dating_frame ? "Dates" : "Matches",
    partner: proposes ? "Receiver" : "Proposer",
  };
  const role = proposes ? proposer(words) : receiver(words);
  const labels = range(side).map((partner) => String(partner + 1));
  const showsLucky = view.sees_totals;
  const luckyColumn = { title: "Lucky", cell: (played) => played.winners };
  const luckyChart = {
    title: "Lucky proposers",
    data: (rounds) => ({
      series: [{ points: rounds.map((played) => [played.round, played.winners]) }],
      y: [0, side],
      wholeY: true,
    }),
  };

  return {
    ...record(view, words),
    controls: choiceButtons(labels, choose, { prompt: role.prompt, prefix: words.partner }),
    role: `${proposes ? "Proposer" : "Receiver"} ${(view.seat % side) + 1}`,
    points,
    choice: (played) => `${words.partner.toLowerCase()} ${played.action + 1}`,
    story: role.story,
    details: (played) => [
      role.details?.(played),
      showsLucky && facts([["Lucky proposers now", `${played.winners} of ${side}`]]),
      played.offers && everyOffer(played, view),
    ],
    spokenDetails: (played) => showsLucky && `Lucky proposers now: ${played.winners} of ${side}.`,
    columns: [...role.columns, ...(showsLucky ? [luckyColumn] : [])],
    chart: showsLucky ? luckyChart : null,
  };
}

function proposer({ match }) {
  const outcome = ({ action, offered, dated }) =>
    dated[action] ? "accepted" : offered[action] ? "refused" : "not drawn";
  const stories = {
    accepted: `The offer was accepted: a ${match}.`,
    refused: "The offer was refused.",
    "not drawn": "Another proposer’s offer was drawn this time.",
  };
  return {
    prompt: match === "date" ? "Whom do you ask for a date?" : "To whom do you make your offer?",
    story: (played) => stories[outcome(played)],
    columns: [
      { title: "Receiver", cell: (played) => played.action + 1 },
      { title: "Offer", cell: outcome },
    ],
  };
}

function receiver({ match, matches }) {
  return {
    prompt: "Who is your favourite this round?",
    story({ offered, dated }) {
      const offers = marked(offered).length;
      if (!offers) return "You got no offer.";
      return `You got ${counted(offers, "offer")}, and ${marked(dated).length || "none"} led to a ${match}.`;
    },
    details({ offered, dated, earned }) {
      const line = (from) => row([`Proposer ${from + 1}`, verdict(dated[from]), points(earned[from])]);
      const rows = marked(offered).map(line);
      return rows.length > 0 && scrolling("Offers to you", table(["Offer from", "Result", "Points"], rows));
    },
    columns: [
      { title: "Favourite", cell: (played) => played.action + 1 },
      { title: "Offers from", cell: (played) => numbers(marked(played.offered)) },
      { title: `${matches} with`, cell: (played) => numbers(marked(played.dated)) },
    ],
  };
}

function verdict(isAccepted) {
  return isAccepted ? "accepted" : "refused";
}

function everyOffer({ offers, results }, { seat, rules: { side } }) {
  const name = (role, index, ofSeat) => `${role} ${index + 1}${ofSeat === seat ? " (you)" : ""}`;
  const rows = marked(offers.map((to) => to !== NO_OFFER)).map((from) =>
    row([name("Proposer", from, from), name("Receiver", offers[from], side + offers[from]), verdict(results[from])]),
  );
  return scrolling("Every offer", table(["Offer from", "To", "Result"], rows));
}

/** The visible rounds, added up by partner. */
function record({ history, rules: { side } }, { partner, matches }) {
  const title = `Your record${history ? ` in the last ${counted(history, "round")}` : ""}`;
  const body = table([partner, "Offers", matches, "Average points"], []);

  function showRounds(rounds) {
    const line = (other) => {
      const sum = (key) => rounds.reduce((total, played) => total + played[key][other], 0);
      const dates = sum("dated");
      return row([other + 1, sum("offered"), dates, dates ? points(sum("earned") / dates) : "–"]);
    };
    fill(body.tBodies[0], range(side).map(line));
  }

  const reference = h("section", { class: "card reference" }, h("h2", {}, title), scrolling(title, body));
  return { reference, showRounds };
}
