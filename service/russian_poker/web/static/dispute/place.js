// A place in the draft, such as /boxes/0/ante, through which the form reads and changes it.

import { draft } from "./draft.js";
import { isObject, memberOf } from "./json.js";

export const isWithin = (inner, outer) => `${inner}/`.startsWith(`${outer}/`);

export const pointerTo = (path) =>
  path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

// A copy of `parent` with `value` at `path`. Undefined removes it, and any object left empty.
function updated(parent, [key, ...deeper], value) {
  const member = deeper.length ? updated(memberOf(parent, key), deeper, value) : value;
  if (Array.isArray(parent)) return parent.with(key, member ?? {});
  const copy = { ...(isObject(parent) && parent), [key]: member };
  if (member === undefined) delete copy[key];
  return Object.keys(copy).length ? copy : undefined;
}

class Place {
  constructor(path) {
    this.path = path;
    this.key = path.at(-1);
    this.pointer = pointerTo(path);
  }

  at(key) {
    return new Place([...this.path, key]);
  }

  get parent() {
    return new Place(this.path.slice(0, -1));
  }

  // As for the service, null is not given.
  get value() {
    return this.path.reduce(memberOf, draft.round) ?? undefined;
  }

  // The round as it would be with this value here.
  roundWith(value) {
    return (this.path.length ? updated(draft.round, this.path, value) : value) ?? {};
  }

  // The form is drawn again, unless the value was typed into a field and so is there already.
  set(value, typedIn) {
    draft.change(this.roundWith(value), typedIn);
  }

  // Changes the list that is here, as Array.splice would.
  splice(index, removed, ...added) {
    this.set((this.value ?? []).toSpliced(index, removed, ...added));
  }

  remove() {
    if (Array.isArray(this.parent.value)) this.parent.splice(this.key, 1);
    else this.set(undefined);
  }

  // Gives this member of an object another name, and returns its new place.
  rename(name, typedIn) {
    const renamed = ([key, value]) => [key === this.key ? name : key, value];
    const members = Object.fromEntries(Object.entries(this.parent.value).map(renamed));
    this.parent.set(members, typedIn);
    return this.parent.at(name);
  }
}

export const round = new Place([]);

export function placeAt(pointer) {
  const steps = pointer.split("/").slice(1);
  return new Place(steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~")));
}
