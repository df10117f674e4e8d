// What people type, as values of a round, and back. Whatever is in doubt is sent as it was typed,
// for the service to refuse with its reason.

import { Numeral, parse, write } from "./json.js";

export function shown(value) {
  if (value === undefined) return "";
  return typeof value === "string" ? value : write(value);
}

export const asText = (typed) => typed;

export const asWhole = (typed) => (/^[1-9]\d*$/.test(typed) ? new Numeral(typed) : typed);

// A number, true or false, a list or an object if it reads as one, and otherwise a word.
export function asJson(typed) {
  try {
    return parse(typed);
  } catch {
    return typed;
  }
}
