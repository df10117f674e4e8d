// JSON whose numbers keep the digits that they were written with, since money must never be a
// float, and the comparison of two such values.

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

export class JsonNumber {
  constructor(digits) {
    this.digits = digits;
  }
}

export const isObject = (value) =>
  value instanceof Object && !Array.isArray(value) && !(value instanceof JsonNumber);

export const memberOf = (parent, key) =>
  Object.hasOwn(parent ?? {}, key) ? parent[key] : undefined;

export const isEqual = (one, other) => stringify([one]) === stringify([other]);

const replaceNumbers = (text, replace) =>
  text.replace(STRING_OR_NUMBER, (token) => (token.startsWith('"') ? token : replace(token)));

// Both functions below swap each number for its index in a list, so that only the index passes
// through the browser's JSON.

export function parse(text) {
  JSON.parse(text); // Refuses a broken number, which its index would hide.
  const numbers = [];
  const indexed = replaceNumbers(text, (digits) => numbers.push(new JsonNumber(digits)) - 1);
  return JSON.parse(indexed, (_, value) => (typeof value === "number" ? numbers[value] : value));
}

export function stringify(value, indent) {
  const numbers = [];
  const toIndex = (_, member) => (member instanceof JsonNumber ? numbers.push(member) - 1 : member);
  return replaceNumbers(JSON.stringify(value, toIndex, indent), (index) => numbers[index].digits);
}

// --- Comparing two values. A path is a list of keys, such as ["boxes", 0, "ante"].

// Returns the path of the smallest part that holds every difference.
export function pathOfChange(before, after) {
  const areLists = Array.isArray(before) && Array.isArray(after) && before.length === after.length;
  const areObjects = [before, after].every((value) => isObject(value ?? {}));
  if (!areLists && !areObjects) return [];
  const [key, ...others] = Object.keys({ ...before, ...after }).filter(
    (key) => !isEqual(memberOf(before, key), memberOf(after, key)),
  );
  if (key === undefined || others.length) return [];
  return [key, ...pathOfChange(memberOf(before, key), memberOf(after, key))];
}

// Returns the new index of a list item. One that is not found was edited in place or, if the length
// has changed, removed.
function indexAfter(index, before, after) {
  if (isEqual(before[index], after[index])) return index;
  const moved = after.findIndex((item) => isEqual(item, before[index]));
  if (moved >= 0) return moved;
  return before.length === after.length ? index : undefined;
}

// Returns the new path of the value that was at `path`, or undefined if it has changed or gone.
export function pathAfter(path, before, after) {
  if (isEqual(before, after)) return path;
  if (!path.length) return undefined;
  const [key, ...deeper] = path;
  const now = Array.isArray(before) && Array.isArray(after) ? indexAfter(key, before, after) : key;
  if (now === undefined) return undefined;
  const rest = pathAfter(deeper, memberOf(before, key), memberOf(after, now));
  return rest && [now, ...rest];
}
