// Finds the part of the form that draws a place. Each bears that place's JSON pointer.

import { isWithin } from "./place.js";

const allParts = () => [...document.querySelectorAll("#round [data-pointer]")];

export const partAt = (pointer) => allParts().find((part) => part.dataset.pointer === pointer);

// The part that the pointer names, or the first one inside that, or else the nearest around it.
export function partFor(pointer) {
  const inside = allParts().find((part) => isWithin(part.dataset.pointer, pointer));
  return partAt(pointer) ?? inside ?? partFor(pointer.slice(0, pointer.lastIndexOf("/")));
}

// So that it can be seen, whether it was behind More or in a folded panel.
export function bringOut(part) {
  part.classList.remove("rare");
  part.closest("details")?.setAttribute("open", "");
}

export function focusOn(place, control = "input") {
  const part = partAt(place.pointer);
  (part?.querySelector(control) ?? part)?.focus();
}

// Saves the tap on a field that is still empty, by opening its deck or its keyboard.
export function goOnTo(place, { wouldType = false } = {}) {
  const part = partAt(place.pointer);
  if (!part || place.value !== undefined) return;
  bringOut(part);
  const deck = wouldType ? null : part.querySelector(".pick");
  (deck ?? part.querySelector("input")).focus();
  deck?.click();
}

// Someone who pressed a button with a key would rather type cards than pick them.
export const beginAt = (place, press) => goOnTo(place, { wouldType: !press.detail });

// A field that had the focus has it again once `redraw` has replaced it.
export function keepingFocus(redraw) {
  const field = document.activeElement.closest("#round :is(input, select)");
  const pointer = field?.closest("[data-pointer]").dataset.pointer;
  redraw();
  if (field) partAt(pointer)?.querySelector(field.tagName)?.focus({ preventScroll: true });
}
