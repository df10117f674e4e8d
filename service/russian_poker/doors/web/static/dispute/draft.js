// The round being entered, with its history. It is the very document that is sent and saved, so
// a value that nobody has edited goes back exactly as it came.

import { Numeral, parse, write } from "./json.js";

const MOST_STEPS = 50;
const STORED_AS = "russian-poker draft";

export const emptyBox = (number) => ({ box: new Numeral(String(number)), actions: [] });

class Draft {
  round = { boxes: [emptyBox(1)] };
  past = [];
  future = [];
  onchange; // Called with the pointer of what changed, and whether the form shows it already.
  #typingIn = null;

  // What is typed into one field, key after key, is one step to undo.
  change(round, { pointer = "", typedIn = null } = {}) {
    if (write(round) === write(this.round)) return;
    if (!typedIn || typedIn !== this.#typingIn) {
      this.past = [...this.past, this.round].slice(-MOST_STEPS);
    }
    this.future = [];
    this.#become(round, pointer, typedIn);
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  #step(from, to) {
    if (!from.length) return;
    to.push(this.round);
    this.#become(from.pop(), "", null);
  }

  #become(round, pointer, typedIn) {
    this.round = round;
    this.#typingIn = typedIn;
    this.onchange(pointer, Boolean(typedIn));
    this.#store();
  }

  // The tab's own storage outlives a reload and Back, and leaves nothing on a shared device.
  #store() {
    const { round, past, future } = this;
    try {
      sessionStorage.setItem(STORED_AS, write({ round, past, future }));
      window.onbeforeunload = null;
    } catch {
      window.onbeforeunload = (event) => event.preventDefault(); // Leaving would lose it, so ask.
    }
  }

  restore() {
    try {
      Object.assign(this, parse(sessionStorage.getItem(STORED_AS) ?? "{}"));
    } catch {
      // The browser forbids storage, so there is nothing to restore.
    }
  }
}

export const draft = new Draft();
