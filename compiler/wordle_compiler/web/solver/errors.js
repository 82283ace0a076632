/** What a person or a calling program got wrong. The message names the cause. */
export class InputError extends Error {
  name = "InputError";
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

/** Such as "1 word" or "2,309 words". */
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
