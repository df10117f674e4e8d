// JSON in which a number keeps the digits it was written with: money must never be a float.

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

export class Numeral {
  constructor(digits) {
    this.digits = digits;
  }
}

export const isObject = (value) =>
  value instanceof Object && !Array.isArray(value) && !(value instanceof Numeral);

export const memberOf = (parent, key) =>
  Object.hasOwn(parent ?? {}, key) ? parent[key] : undefined;

export const isSame = (one, other) => write([one]) === write([other]);

const replaceNumbers = (text, replace) =>
  text.replace(STRING_OR_NUMBER, (token) => (token.startsWith('"') ? token : replace(token)));

// Either way, each number is set aside, and only its index passes through the browser's JSON.

export function parse(text) {
  JSON.parse(text); // Refuses a broken number, which its index would hide.
  const numerals = [];
  const indexed = replaceNumbers(text, (digits) => numerals.push(new Numeral(digits)) - 1);
  return JSON.parse(indexed, (_, value) => (typeof value === "number" ? numerals[value] : value));
}

export function write(value, indent) {
  const numerals = [];
  const setAside = (_, part) => (part instanceof Numeral ? numerals.push(part) - 1 : part);
  return replaceNumbers(JSON.stringify(value, setAside, indent), (index) => numerals[index].digits);
}
