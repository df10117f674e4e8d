// The round being entered, with its undo history. It is the very document that is sent and saved,
// so a value that nobody has edited goes back exactly as it came.

import { loadSetting, saveSetting } from "./browser.js";
import { JsonNumber, isEqual, isObject, memberOf, parse, stringify } from "./json.js";

const MAX_UNDO_STEPS = 50;
const STORAGE_KEY = "russian-poker draft";

export const emptyBox = (number) => ({ box: new JsonNumber(String(number)), actions: [] });

// Returns what stays the same from round to round. It holds no one's name, cards or stakes.
const tableSettings = ({ ruleset, table, currency }) => ({ ruleset, table, currency });

const firstRoundAt = (settings) => ({ ...tableSettings(settings), boxes: [emptyBox(1)] });

// Returns the object that `read` finds in storage, or {} if storage is forbidden, empty or damaged.
function storedObject(read) {
  try {
    const value = parse(read());
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

// The round and its undo history. A round is never mutated, so `===` tells whether it has changed.
class Draft {
  // A state has the `round`. If that came from a file, it also has the supervisor's `ownTable`.
  #state;
  past = [];
  future = [];
  onchange; // Called with the round as it was, and whether the form shows the change already.
  #typingIn = null;

  get round() {
    return this.#state.round;
  }

  get isFromFile() {
    return Boolean(this.#state.ownTable);
  }

  get #ownTable() {
    return this.#state.ownTable ?? tableSettings(this.round);
  }

  // Edits the round. Consecutive changes from the input `typedIn` are one step to undo.
  change(round, typedIn = null) {
    this.#advance({ ...this.#state, round }, typedIn);
  }

  // Replaces the round with a file's, and sets the supervisor's own table aside.
  open(round) {
    this.#advance({ round, ownTable: this.#ownTable });
  }

  // Starts an empty round at the supervisor's own table.
  startNext() {
    this.#advance({ round: firstRoundAt(this.#ownTable) });
  }

  // Keeps the table for later visits, unless it is a file's.
  rememberTable() {
    if (!this.isFromFile) saveSetting("table", stringify(this.#ownTable));
  }

  endTyping() {
    this.#typingIn = null;
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  #advance(state, typedIn = null) {
    if (isEqual(state, this.#state)) return;
    if (!typedIn || typedIn !== this.#typingIn) {
      this.past = [...this.past, this.#state].slice(-MAX_UNDO_STEPS);
    }
    this.future = [];
    this.#setState(state, typedIn);
  }

  #step(from, to) {
    to.push(this.#state);
    this.#setState(from.pop(), null);
  }

  #setState(state, typedIn) {
    const before = this.round;
    this.#state = state;
    this.#typingIn = typedIn;
    this.onchange(before, Boolean(typedIn));
    this.#store();
  }

  // Saves to sessionStorage, which survives a reload and Back but leaves nothing on a shared
  // device.
  #store() {
    const { past, future } = this;
    try {
      sessionStorage.setItem(STORAGE_KEY, stringify({ ...this.#state, past, future }));
      window.onbeforeunload = null;
    } catch {
      window.onbeforeunload = (event) => event.preventDefault(); // Leaving would lose it, so ask.
    }
  }

  // Takes up this tab's round, or else starts one at the table of an earlier visit.
  restore() {
    const { past, future, ...state } = storedObject(() => sessionStorage.getItem(STORAGE_KEY));
    const isState = (each) => isObject(each?.round);
    const table = storedObject(() => loadSetting("table"));
    this.#state = isState(state) ? state : { round: firstRoundAt(table) };
    this.past = [past].flat().filter(isState);
    this.future = [future].flat().filter(isState);
  }
}

export const draft = new Draft();

// --- Reading and changing one part of the round

export const isWithin = (inner, outer) => `${inner}/`.startsWith(`${outer}/`);

export const pointerTo = (path) =>
  path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

// Returns a copy of `parent` with `value` at `path`. Undefined removes the member, and any object
// that is left empty.
function updated(parent, [key, ...deeper], value) {
  const member = deeper.length ? updated(memberOf(parent, key), deeper, value) : value;
  if (Array.isArray(parent)) return parent.with(key, member ?? {});
  const copy = { ...(isObject(parent) && parent), [key]: member };
  if (member === undefined) delete copy[key];
  return Object.keys(copy).length ? copy : undefined;
}

// A location in the draft, such as /boxes/0/ante, through which the form reads and changes it.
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

  // The value here. Null counts as absent, as it does for the service.
  get value() {
    return this.path.reduce(memberOf, draft.round) ?? undefined;
  }

  // Returns the round as it would be with this value here.
  roundWith(value, round = draft.round) {
    return (this.path.length ? updated(round, this.path, value) : value) ?? {};
  }

  // Sets the value. The form is redrawn, unless the input `typedIn` shows the value already.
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
    const object = Object.fromEntries(Object.entries(this.parent.value).map(renamed));
    this.parent.set(object, typedIn);
    return this.parent.at(name);
  }
}

export const roundPlace = new Place([]);

export function placeAt(pointer) {
  const steps = pointer.split("/").slice(1);
  return new Place(steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~")));
}
