// Converts typed text to the values of a round, and back. Text that does not parse is sent as it
// was typed, for the service to refuse with its reason.

import { say, sayAs } from "./i18n.js";
import { JsonNumber, parse, stringify } from "./json.js";

// Returns a string as it is, undefined as "", and any other value as JSON.
export function toText(value) {
  if (value === undefined) return "";
  return typeof value === "string" ? value : stringify(value);
}

// Returns an action type or a ruling as the service reads it, whatever its case and padding.
export const toKeyword = (value) => toText(value).trim().toLowerCase();

export const boxNumber = (box) => Number(toText(box?.box));

export const parseText = (typed) => typed;

export const parseInteger = (typed) => (/^[1-9]\d*$/.test(typed) ? new JsonNumber(typed) : typed);

// Returns the JSON value that the text spells, or else the text.
export function parseJsonOrText(typed) {
  try {
    return parse(typed);
  } catch {
    return typed;
  }
}

// --- Amounts. They stay strings of digits throughout, and are never floats.

const DECIMAL_POINT = sayAs("between a number and its decimals", ".");
const THOUSANDS_SEPARATOR = sayAs("between a number's thousands", ",");
export const NO_CAP = sayAs("typed for a table with no maximum payout", "none");

export const isZero = (digits) => !/[1-9]/.test(digits);

// Formats an amount from the service, such as -1250.50, as a statement does.
export function formatAmount(digits) {
  const [whole, decimals] = digits.split(".");
  return `${whole.replace(/\B(?=(\d{3})+$)/g, THOUSANDS_SEPARATOR)}${DECIMAL_POINT}${decimals}`;
}

export const formatSignedAmount = (digits) =>
  (/^-/.test(digits) || isZero(digits) ? "" : "+") + formatAmount(digits);

// People write 1,250.50, 1.250,50 or 1 250,50, and a phone's pad offers only one of the two marks.
// So all are read in any language, and 1,250 and 1.250 could each mean two things.
const AMBIGUOUS = /^([+-]?0*[1-9]\d*)[.,](\d{3})$/;
const GROUPED = /^([+-]?[1-9]\d{0,2}([\s.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const DECIMAL_COMMA = /^([+-]?\d+),(\d+)$/;

// An ambiguous amount is stored as "1.250?", which the service refuses, even from a saved file.
const AMBIGUITY_MARK = "?";
const matchMarked = (text) => text.endsWith(AMBIGUITY_MARK) && AMBIGUOUS.exec(text.slice(0, -1));

// Returns a typed amount as the service takes it: "1 250,50" becomes "1250.50".
export function parseAmount(typed) {
  const text = typed.replace(/^[−–]/, "-");
  if (AMBIGUOUS.test(text)) return text + AMBIGUITY_MARK;
  const [, whole, , decimals] = GROUPED.exec(text) ?? [];
  if (!whole) return text.replace(DECIMAL_COMMA, "$1.$2");
  return whole.replace(/[\s.,]/g, "") + (decimals ? `.${decimals}` : "");
}

export const parseCap = (typed) =>
  typed.toLowerCase() === `${NO_CAP}` ? "none" : parseAmount(typed);

// Returns an amount as its input shows it: with the language's decimal point, and with a fourth
// decimal where three could pass for thousands.
export function amountText(value) {
  const text = toText(value);
  if (matchMarked(text)) return text.slice(0, -1);
  if (!/^[+-]?\d+\.\d+$/.test(text)) return text;
  return text.replace(".", DECIMAL_POINT) + (AMBIGUOUS.test(text) ? "0" : "");
}

export const capText = (value) => (value === "none" ? `${NO_CAP}` : amountText(value));

// Returns the question to ask about an ambiguous amount, or undefined for any other value.
export function ambiguityMessage(value) {
  const [, whole, rest] = matchMarked(toText(value)) || [];
  if (!whole) return undefined;
  return say("This could mean {large} or {small}. Type the one that you mean.", {
    large: whole + rest,
    small: amountText(`${whole}.${rest.replace(/0$/, "")}`),
  });
}
