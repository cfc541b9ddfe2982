// The time left to choose. It only informs: the server keeps the deadline.

import { h, setText } from "../dom.js";

const TICK_MS = 100;
const WARN_AT_SECONDS = 5;

export function countdown(deadline, onWarning) {
  const digits = h("span", { class: "seconds", role: "timer" });
  const filled = h("i");
  const bar = h("div", { class: "time-bar", hidden: deadline === null }, filled);
  let timer;

  /** Count down from `seconds`, or stop if that is null. */
  function set(seconds) {
    clearInterval(timer);
    if (seconds === null) return draw(null);
    const end = Date.now() + seconds * 1000;
    let hasWarned = seconds <= WARN_AT_SECONDS;
    draw(seconds);
    timer = setInterval(() => {
      const left = Math.max(end - Date.now(), 0) / 1000;
      draw(left);
      if (hasWarned || left > WARN_AT_SECONDS) return;
      hasWarned = true;
      onWarning(WARN_AT_SECONDS);
    }, TICK_MS);
  }

  function draw(left) {
    setText(digits, left === null ? "" : `${Math.ceil(left)} s`);
    digits.classList.toggle("urgent", left !== null && left <= WARN_AT_SECONDS);
    filled.style.transform = `scaleX(${left ? Math.min(left / deadline, 1) : 0})`;
  }

  return { digits, bar, set };
}
