// How one round differs from another. A path is a list of keys, such as ["boxes", 0, "ante"].

import { isObject, isSame, memberOf } from "./json.js";

// The path of the smallest part that holds all that differs.
export function pathOfChange(before, after) {
  const areLists = Array.isArray(before) && Array.isArray(after) && before.length === after.length;
  const areObjects = [before, after].every((value) => isObject(value ?? {}));
  if (!areLists && !areObjects) return [];
  const [key, ...others] = Object.keys({ ...before, ...after }).filter(
    (key) => !isSame(memberOf(before, key), memberOf(after, key)),
  );
  if (key === undefined || others.length) return [];
  return [key, ...pathOfChange(memberOf(before, key), memberOf(after, key))];
}

// An item may have moved in its list. If it is nowhere, it was either edited or removed.
function indexAfter(index, before, after) {
  if (isSame(before[index], after[index])) return index;
  const moved = after.findIndex((item) => isSame(item, before[index]));
  if (moved >= 0) return moved;
  return before.length === after.length ? index : undefined;
}

// Where the value that was at `path` is now, or nothing if it has changed or gone.
export function pathAfter(path, before, after) {
  if (isSame(before, after)) return path;
  if (!path.length) return undefined;
  const [key, ...deeper] = path;
  const now = Array.isArray(before) && Array.isArray(after) ? indexAfter(key, before, after) : key;
  if (now === undefined) return undefined;
  const rest = pathAfter(deeper, memberOf(before, key), memberOf(after, now));
  return rest && [now, ...rest];
}
