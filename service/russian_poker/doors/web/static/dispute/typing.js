// What people type, as values of a round, and back. Whatever is in doubt is sent as it was typed,
// for the service to refuse with its reason.

import { Numeral, parse, write } from "./json.js";

export function shown(value) {
  if (value === undefined) return "";
  return typeof value === "string" ? value : write(value);
}

export const asText = (typed) => typed;

export const asWhole = (typed) => (/^[1-9]\d*$/.test(typed) ? new Numeral(typed) : typed);

// Statements write 1,250.00, and many phones offer only a comma for 12,50. But 1,250 may be either.
const GROUPED = /^[+-]?[1-9]\d{0,2}((,\d{3})+\.\d+|(,\d{3}){2,}|(\s\d{3})+([.,]\d+)?)$/;
const DECIMAL_COMMA = /^([+-]?\d+),(\d\d?)$/;

export function asAmount(typed) {
  const signed = typed.replace(/^[−–]/, "-");
  const separators = /\s/.test(signed) ? /\s/g : /,/g;
  const ungrouped = GROUPED.test(signed) ? signed.replace(separators, "") : signed;
  return ungrouped.replace(DECIMAL_COMMA, "$1.$2");
}

// A number, true or false, a list or an object if it reads as one, and otherwise a word.
export function asJson(typed) {
  try {
    return parse(typed);
  } catch {
    return typed;
  }
}
