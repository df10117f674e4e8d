// What the service found wrong, each beside the field that its pointer names.

import { doubtAbout } from "./amounts.js";
import { pathAfter } from "./changes.js";
import { element } from "./dom.js";
import { bringOut, partFor } from "./parts.js";
import { placeAt, pointerTo } from "./place.js";
import { say } from "./words.js";

let errors = [];

// A fault of play that an audit found is a finding, and no slip in typing.
function mark(error, index) {
  const part = partFor(error.pointer);
  const note = element(
    "p",
    { id: `error-${index}`, class: error.isFinding ? "error fault" : "error" },
    doubtAbout(placeAt(error.pointer).value) ?? error.detail,
  );
  // Last, but above the buttons that add to a list, and above the fields of a panel.
  const below = ":scope > .adders, :scope.panel > div";
  part.insertBefore(note, part.querySelector(below));
  bringOut(part);
  if (part.matches(".field")) markField(part, note, error);
}

function markField(field, note, { code, isFinding }) {
  const control = field.querySelector("input, select");
  const notes = [...field.querySelectorAll(".error")].map(({ id }) => id);
  control.setAttribute("aria-describedby", notes.join(" "));
  if (!isFinding) control.setAttribute("aria-invalid", true);
  if (code === "missing_field") note.textContent = say("This is needed.");
  else field.classList.add("wide"); // It stays so while it is mended, rather than move.
}

export function showErrors(found) {
  errors = found;
  for (const note of document.querySelectorAll("#round .error")) note.remove();
  for (const control of document.querySelectorAll("#round [aria-describedby]")) {
    control.removeAttribute("aria-describedby");
    control.removeAttribute("aria-invalid");
  }
  errors.forEach(mark);
}

export const redrawErrors = () => showErrors(errors);

export function goToFirstError() {
  const note = document.querySelector("#round .error");
  if (!note) return;
  const part = note.parentElement;
  bringOut(part);
  (part.querySelector(":scope > .control > *") ?? part).focus({ preventScroll: true });
  note.scrollIntoView({ block: "center" });
}

export const hasErrors = () => errors.length > 0;

// What was said of a value stands, wherever that value moves to, until it is changed.
export function carryErrors(before, after) {
  const carried = (error) => {
    const path = pathAfter(placeAt(error.pointer).path, before, after);
    return path ? { ...error, pointer: pointerTo(path) } : [];
  };
  showErrors(errors.flatMap(carried));
}

// The service stops at a new gap, such as a box that is half entered. Its silence about the errors
// on show then does not mean that they are mended.
export function keepErrorsAmong({ problem, errors: found }) {
  const isIn = (list) => (error) => list.some(({ pointer }) => pointer === error.pointer);
  const stoppedShort = problem && !found.every(isIn(errors));
  const unjudged = stoppedShort ? errors.filter((error) => !isIn(found)(error)) : [];
  showErrors([...found.filter(isIn(errors)), ...unjudged]);
}
