// Undo and Redo. What they change may be far off the screen, so they go to it and say what it was.

import { pathOfChange } from "./changes.js";
import { byId } from "./dom.js";
import { draft } from "./draft.js";
import { tell } from "./notice.js";
import { bringOut, partAt, partFor } from "./parts.js";
import { pointerTo } from "./place.js";
import { say } from "./words.js";

const TEXT_OF_A_FIELD = ":scope > label + .control > input:not([type=checkbox])";

const inputAt = (pointer) => partAt(pointer)?.querySelector(TEXT_OF_A_FIELD);

function inWords(input, was) {
  const values = { field: input.labels[0].textContent, was, now: input.value };
  if (!was) return say("“{field}” is {now} again.", values);
  if (!input.value) return say("“{field}” was {was}, and is now empty.", values);
  return say("“{field}” was {was}, and is now {now}.", values);
}

function goTo(round, step, otherwise) {
  const pointer = pointerTo(pathOfChange(draft.round, round));
  const was = inputAt(pointer)?.value;
  step();
  const input = inputAt(pointer);
  tell(input ? inWords(input, was) : otherwise);
  if (!pointer) return;
  const part = partFor(pointer);
  bringOut(part);
  part.classList.add("changed");
  part.scrollIntoView({ block: "nearest" });
}

export function undo() {
  goTo(draft.past.at(-1), () => draft.undo(), say("The last change is undone."));
}

export function redo() {
  goTo(draft.future.at(-1), () => draft.redo(), say("The change is made again."));
}

export function offerUndo() {
  byId("undo").disabled = !draft.past.length;
  byId("redo").disabled = !draft.future.length;
}
