/** What a person or a calling program got wrong. The message names the cause. */
export class InputError extends Error {
  name = "InputError";
}

/** The `value` that the work returns, or else the message of its `InputError` as the `fault`. Any other error is a bug. */
export function attempt(work) {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}

/** A value as a message shows it: quoted if it is text, and cut short. */
export function shown(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return "an array";
  return value !== null && typeof value === "object" ? "an object" : String(value).slice(0, 40);
}

/** A message with a capital at its start and a full stop at its end. */
export const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");

/** Such as "a, b and c". */
export const listOf = (items, link = "and") => [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(` ${link} `);

/** An amount of guesses without its sign, and the same with its unit. */
export const size = (amount) => Math.abs(amount).toFixed(2);
export const inGuesses = (amount) => `${size(amount)} ${size(amount).startsWith("0") ? "of a guess" : "guesses"}`;

/** Such as "1 word" or "2,309 words". */
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
