// What the service found wrong, each beside the field that its pointer names.

import { element } from "./dom.js";
import { allParts } from "./parts.js";
import { isWithin } from "./place.js";
import { say } from "./words.js";

let errors = [];

// The part that the pointer names, or the first one inside that, or else the nearest around it.
function partFor(pointer) {
  const inside = allParts().find((part) => isWithin(part.dataset.pointer, pointer));
  return inside ?? partFor(pointer.slice(0, pointer.lastIndexOf("/")));
}

// A fault of play that an audit found is a finding, and no slip in typing.
function mark(error, index) {
  const part = partFor(error.pointer);
  const note = element(
    "p",
    { id: `error-${index}`, class: error.isFinding ? "error fault" : "error" },
    error.detail,
  );
  // Last, but above the buttons that add to a list, and above the fields of a panel.
  part.insertBefore(note, part.querySelector(":scope > :is(.adders, h2 ~ .grid)"));
  if (part.matches(".field")) markField(part, note, error);
}

function markField(field, note, { code, isFinding }) {
  const control = field.querySelector("input, select");
  const notes = [...field.querySelectorAll(".error")].map(({ id }) => id);
  control.setAttribute("aria-describedby", notes.join(" "));
  if (!isFinding) control.setAttribute("aria-invalid", true);
  field.classList.remove("rare");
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
  note.parentElement.querySelector(":scope > .control > *")?.focus({ preventScroll: true });
  note.scrollIntoView({ block: "center" });
}

export const hasErrors = () => errors.length > 0;

// What was said of a value, or of anything that holds it, no longer stands once it has changed.
export function dropErrorsAt(changed) {
  showErrors(
    errors.filter(({ pointer }) => !isWithin(pointer, changed) && !isWithin(changed, pointer)),
  );
}

export function keepErrorsAmong(found) {
  showErrors(found.filter((error) => errors.some(({ pointer }) => pointer === error.pointer)));
}
