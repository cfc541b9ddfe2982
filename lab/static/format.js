// Numbers as people read them: a decimal point, a real minus sign and no grouping.

const formats = new Map();

/** Write a number with the decimals that it needs, up to `most`. */
export function number(value, most = 8, least = 0) {
  const key = `${least} ${most}`;
  if (!formats.has(key)) {
    const digits = { minimumFractionDigits: least, maximumFractionDigits: most };
    formats.set(key, new Intl.NumberFormat("en", { ...digits, useGrouping: false }));
  }
  const text = formats.get(key).format(value);
  return text.replace("-", Number(text) === 0 ? "" : "−");
}

/** Write a number with a fixed count of decimals, so that a column lines up. */
export function fixed(value, decimals) {
  return number(value, decimals, decimals);
}

/** "1 point", "2 points". */
export function counted(amount, noun) {
  return `${amount} ${noun}${["1", "−1"].includes(String(amount)) ? "" : "s"}`;
}

/** A seat as the others know it. */
export function playerName(seat, view) {
  return seat === view.seat ? "You" : `Player ${seat + 1}`;
}
