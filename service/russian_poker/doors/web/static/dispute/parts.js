// Finds the part of the form that draws a place. Each bears that place's JSON pointer.

export const allParts = () => [...document.querySelectorAll("#round [data-pointer]")];

export const partAt = (pointer) => allParts().find((part) => part.dataset.pointer === pointer);

export function focusOn(place, control = "input") {
  const part = partAt(place.pointer);
  (part?.querySelector(control) ?? part)?.focus();
}

// A field that had the focus has it again once `redraw` has replaced it.
export function keepingFocus(redraw) {
  const field = document.activeElement.closest("#round :is(input, select)");
  const pointer = field?.closest("[data-pointer]").dataset.pointer;
  redraw();
  if (field) partAt(pointer)?.querySelector(field.tagName)?.focus({ preventScroll: true });
}
