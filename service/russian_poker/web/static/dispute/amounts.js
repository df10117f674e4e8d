// Amounts as people write them. They are digits throughout: money must never be a float.

import { shown } from "./typing.js";
import { say, sayAs } from "./words.js";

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

// People write 1,250.50, 1.250,50 or 1 250,50, and a phone's pad offers only one of the two marks.
// So all are read in any language, and 1,250 and 1.250 could each mean two things.
const TWO_WAYS = /^([+-]?0*[1-9]\d*)[.,](\d{3})$/;
const GROUPED = /^([+-]?[1-9]\d{0,2}([\s.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const DECIMAL_COMMA = /^([+-]?\d+),(\d+)$/;

// Such an amount goes into the round as 1.250?, which the service refuses, even from a saved file.
const DOUBT = "?";
const inDoubt = (text) => text.endsWith(DOUBT) && TWO_WAYS.exec(text.slice(0, -1));

export function asAmount(typed) {
  const text = typed.replace(/^[−–]/, "-");
  if (TWO_WAYS.test(text)) return text + DOUBT;
  const [, whole, , decimals] = GROUPED.exec(text) ?? [];
  if (!whole) return text.replace(DECIMAL_COMMA, "$1.$2");
  return whole.replace(/[\s.,]/g, "") + (decimals ? `.${decimals}` : "");
}

export const asCap = (typed) => (typed.toLowerCase() === `${NO_CAP}` ? "none" : asAmount(typed));

// With the language's own point, and with a fourth decimal where three could pass for thousands.
export function amountText(value) {
  const text = shown(value);
  if (inDoubt(text)) return text.slice(0, -1);
  if (!/^[+-]?\d+\.\d+$/.test(text)) return text;
  return text.replace(".", POINT) + (TWO_WAYS.test(text) ? "0" : "");
}

export const capText = (value) => (value === "none" ? `${NO_CAP}` : amountText(value));

// The question to ask about an amount that could mean two things. For any other, nothing.
export function doubtAbout(value) {
  const [, whole, rest] = inDoubt(shown(value)) || [];
  if (!whole) return undefined;
  return say("This could mean {large} or {small}. Type the one that you mean.", {
    large: whole + rest,
    small: amountText(`${whole}.${rest.replace(/0$/, "")}`),
  });
}
