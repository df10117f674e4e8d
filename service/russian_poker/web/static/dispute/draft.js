// The round being entered, with its history. It is the very document that is sent and saved, so
// a value that nobody has edited goes back exactly as it came.

import { Numeral, isSame, parse, write } from "./json.js";

const MOST_STEPS = 50;
const STORED_AS = "russian-poker draft";

export const emptyBox = (number) => ({ box: new Numeral(String(number)), actions: [] });

class Draft {
  round;
  past = [];
  future = [];
  onchange; // Called with the round as it was, and whether the form shows the change already.
  #typingIn = null;

  // What is typed into one field, key after key, is one step to undo.
  change(round, typedIn = null) {
    if (isSame(round, this.round)) return;
    if (!typedIn || typedIn !== this.#typingIn) {
      this.past = [...this.past, this.round].slice(-MOST_STEPS);
    }
    this.future = [];
    this.#become(round, typedIn);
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

  #step(from, to) {
    to.push(this.round);
    this.#become(from.pop(), null);
  }

  #become(round, typedIn) {
    const before = this.round;
    this.round = round;
    this.#typingIn = typedIn;
    this.onchange(before, Boolean(typedIn));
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

  restore(otherwise) {
    this.round = otherwise;
    try {
      Object.assign(this, parse(sessionStorage.getItem(STORED_AS) ?? "{}"));
    } catch {
      // The browser forbids storage, so there is nothing to restore.
    }
  }
}

export const draft = new Draft();
