// Amounts as people write them. They are digits throughout: money must never be a float.

import { shown } from "./typing.js";
import { sayAs } from "./words.js";

const POINT = sayAs("between a number and its decimals", ".");
const GAP = sayAs("between a number's thousands", ",");
export const NO_CAP = sayAs("typed for a table with no maximum payout", "none");

export const isZero = (digits) => !/[1-9]/.test(digits);

// An amount from an answer, such as -1250.50, as a statement has it.
export function figure(digits) {
  const [whole, decimals] = digits.split(".");
  return `${whole.replace(/\B(?=(\d{3})+$)/g, GAP)}${POINT}${decimals}`;
}

export const signed = (digits) => (/^-/.test(digits) || isZero(digits) ? "" : "+") + figure(digits);

// Statements write 1,250.00 or 1 250,00, and many phones offer only a comma. Both are read in any
// language. But 1,250 may be either, so it is sent as typed, for the service to refuse.
const GROUPED_BY_SPACES = /^[+-]?[1-9]\d{0,2}(\s\d{3})+([.,]\d+)?$/;
const GROUPED_BY_COMMAS = /^[+-]?[1-9]\d{0,2}((,\d{3})+\.\d+|(,\d{3}){2,})$/;
const DECIMAL_COMMA = /^(?![+-]?[1-9]\d*,\d{3}$)([+-]?\d+),(\d+)$/;

export function asAmount(typed) {
  const text = typed.replace(/^[−–]/, "-");
  if (GROUPED_BY_SPACES.test(text)) return text.replace(/\s/g, "").replace(",", ".");
  if (GROUPED_BY_COMMAS.test(text)) return text.replaceAll(",", "");
  return text.replace(DECIMAL_COMMA, "$1.$2");
}

export const asCap = (typed) => (typed.toLowerCase() === `${NO_CAP}` ? "none" : asAmount(typed));

// With the language's own point, if that reads back as the same amount.
export function amountText(value) {
  const text = shown(value);
  const local = text.replace(".", POINT);
  return asAmount(local) === text ? local : text;
}

export const capText = (value) => (value === "none" ? `${NO_CAP}` : amountText(value));
