// What the experimenter can do: when each action is offered, and what is asked before it.

import { planInWords } from "./words.js";

const isLive = ({ phase }) => phase === "instructions" || phase === "play";
const isReading = (view) =>
  view.rounds.some(({ stage, round }, index) => !round && stage < view.groups[index].rounds.length);

/** The buttons of the status bar. */
export const BUTTONS = [
  {
    action: "start",
    label: "Start now",
    look: "primary",
    offered: ({ session }) => session.phase === "lobby",
    question: ({ plan }) =>
      plan.groups && { question: "Start now?", text: planInWords(plan), yes: "Start" },
  },
  {
    action: "begin",
    label: "Begin play",
    look: "primary",
    offered: isReading,
    question: () => ({
      question: "Begin play without waiting?",
      text: "Every group that is still at its instructions or quiz goes to round 1. The instructions stay within reach.",
      yes: "Begin",
    }),
  },
  { action: "pause", label: "Pause", offered: ({ session }) => isLive(session) && !session.paused },
  {
    action: "resume",
    label: "Resume",
    look: "primary",
    offered: ({ session }) => session.phase !== "done" && session.paused,
  },
  {
    action: "reveal",
    label: "Reveal results",
    offered: ({ session, charts }) => charts.length > 0 && !session.revealed,
    question: ({ session }) =>
      session.phase !== "done" && {
        question: "Reveal the results during play?",
        text: "The projector will show everyone's play, the treatments and the predictions. That is more than a treatment tells its players, and it may change how they play.",
        yes: "Reveal",
      },
  },
  { action: "hide", label: "Hide results", offered: ({ session }) => session.revealed },
  {
    action: "end",
    label: "End early",
    look: "danger",
    offered: ({ session }) => session.phase !== "done",
    question: ({ session }) => ({
      question: "End the session now?",
      text: `${
        session.phase === "lobby"
          ? "Everyone who is here is sent home with the show-up fee."
          : "Every game stops where it stands, and people are paid for the rounds that were played."
      } This cannot be undone.`,
      yes: "End the session",
      danger: true,
    }),
  },
];

export function closeRoundQuestion(group, round) {
  return {
    question: `Close round ${round} of group ${group}?`,
    text: "A bot stands in for everyone who has not chosen, and it counts as a missed round for them.",
    yes: "Close the round",
  };
}

export function handOverQuestion(name) {
  return {
    question: `Hand ${name}'s seat to a bot?`,
    text: "The group stops waiting for this seat. Its rounds count as missed until the person takes it back.",
    yes: "Hand over",
  };
}
