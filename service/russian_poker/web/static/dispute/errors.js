// Shows the errors that the service found, each beside the field that its pointer names.

import { element } from "./browser.js";
import { isWithin, placeAt, pointerTo } from "./draft.js";
import { pathAfter } from "./json.js";
import { focusWithoutScrolling, nearestElement, reveal } from "./layout.js";
import { errorText } from "./wording.js";

let errors = [];

// Adds the message of one error to the form. A violation, which is a fault of play and no mistake
// in typing, has its own colour.
function markError(error, index) {
  const target = nearestElement(error.pointer);
  const note = element(
    "p",
    { id: `error-${index}`, class: error.isViolation ? "error fault" : "error" },
    errorText(error),
  );
  // The message goes last, but above a list's add buttons and a panel's fields.
  const below = ":scope > .add-buttons, :scope.panel > div";
  target.insertBefore(note, target.querySelector(below));
  reveal(target);
  if (target.matches(".field")) markField(target, error);
}

function markField(field, { code, isViolation }) {
  const control = field.querySelector("input, select");
  const notes = [...field.querySelectorAll(".error")].map(({ id }) => id);
  control.setAttribute("aria-describedby", notes.join(" "));
  if (!isViolation) control.setAttribute("aria-invalid", true);
  // A long message needs a whole line. The field stays wide while edited, so it does not jump.
  if (code !== "missing_field") field.classList.add("wide");
}

export function showErrors(list) {
  errors = list;
  for (const note of document.querySelectorAll("#round .error")) note.remove();
  for (const control of document.querySelectorAll("#round [aria-describedby]")) {
    control.removeAttribute("aria-describedby");
    control.removeAttribute("aria-invalid");
  }
  errors.forEach(markError);
}

export const redrawErrors = () => showErrors(errors);

export function goToFirstError() {
  const note = document.querySelector("#round .error");
  if (!note) return;
  const target = note.parentElement;
  reveal(target);
  focusWithoutScrolling(target);
  note.scrollIntoView({ block: "center" });
}

export const errorCount = () => errors.length;

export const hasErrors = () => errors.length > 0;

export const hasErrorIn = (place) => errors.some(({ pointer }) => isWithin(pointer, place.pointer));

// Moves each error with its value after a change, and drops those whose value was edited.
export function moveErrors(before, after) {
  const moved = (error) => {
    const path = pathAfter(placeAt(error.pointer).path, before, after);
    return path ? { ...error, pointer: pointerTo(path) } : [];
  };
  showErrors(errors.flatMap(moved));
}

// Keeps the errors that the service still reports, and adds none. If it stopped early at a new
// error, such as a half-entered card, it has not checked the others, so they stay.
export function keepErrorsStillReported({ problem, errors: reported }) {
  const isIn = (list) => (error) => list.some(({ pointer }) => pointer === error.pointer);
  const stoppedEarly = problem && !reported.every(isIn(errors));
  const unchecked = stoppedEarly ? errors.filter((error) => !isIn(reported)(error)) : [];
  showErrors([...reported.filter(isIn(errors)), ...unchecked]);
}
