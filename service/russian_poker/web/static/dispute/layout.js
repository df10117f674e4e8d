// The form's panels and grids, and moving the focus among them. Each element that draws a place in
// the round has that place's JSON pointer in `data-pointer`.

import { button, element, showNotice } from "./browser.js";
import { isWithin } from "./draft.js";

// --- Finding and focusing elements

const allElements = () => [...document.querySelectorAll("#round [data-pointer]")];

export const elementAt = (pointer) =>
  allElements().find((node) => node.dataset.pointer === pointer);

// Returns the element for the pointer, else the first one inside it, else the nearest around it.
export function nearestElement(pointer) {
  const inside = allElements().find((node) => isWithin(node.dataset.pointer, pointer));
  return elementAt(pointer) ?? inside ?? nearestElement(pointer.slice(0, pointer.lastIndexOf("/")));
}

// Makes an element visible, whether it was behind More or in a collapsed panel.
export function reveal(target) {
  target.classList.remove("rare");
  target.closest("details")?.setAttribute("open", "");
}

export function focusOn(place, control = "input") {
  const target = elementAt(place.pointer);
  (target?.querySelector(control) ?? target)?.focus();
}

// Focuses a field's control, a collapsible panel's summary, or else the element itself.
export function focusWithoutScrolling(node) {
  const control = node.querySelector(":scope > .control > *, :scope > summary");
  (control ?? node).focus({ preventScroll: true });
}

export const focusOnForm = () => focusWithoutScrolling(allElements()[0]);

// Opens a field's deck or keyboard if the field is still empty, which saves a tap.
export function advanceTo(place, { preferKeyboard = false } = {}) {
  const target = elementAt(place.pointer);
  if (!target || place.value !== undefined) return;
  reveal(target);
  const deck = preferKeyboard ? null : target.querySelector(".pick");
  (deck ?? target.querySelector("input")).focus();
  deck?.click();
}

// Advances to a field. Someone who pressed the button by keyboard would rather type than pick.
export const advanceAfterClick = (place, event) =>
  advanceTo(place, { preferKeyboard: !event.detail });

// Runs `redraw`, and gives the focus back to the field that had it.
export function keepingFocus(redraw) {
  const field = document.activeElement.closest("#round :is(input, select)");
  const pointer = field?.closest("[data-pointer]").dataset.pointer;
  redraw();
  if (field) elementAt(pointer)?.querySelector(field.tagName)?.focus({ preventScroll: true });
}

// --- Panels

// These hold the pointers of panels, so that each is redrawn as it was left.
const showingMore = new Set();
const collapsed = new Set();

export const collapse = (place) => collapsed.add(place.pointer);

export const expandAll = () => collapsed.clear();

export const hideRareFields = () => showingMore.clear();

export const grid = (...fields) => element("div", { class: "grid" }, fields);

// Builds a panel. `more` is the text of the button that reveals its rare fields.
function basePanel(tag, place, { title, more }, ...content) {
  const attributes = { "aria-label": title, "data-pointer": place.pointer };
  const node = element(tag, { class: "panel", ...attributes }, content);
  // The cursor goes to the field that the button names first, and never to one of an action.
  const showMore = () => {
    showingMore.add(place.pointer);
    node.classList.add("showing-more");
    const first = node.querySelector(":scope > .grid > [data-rare] input");
    first.focus();
    first.select();
  };
  node.classList.toggle("showing-more", showingMore.has(place.pointer));
  if (node.querySelector(".rare")) node.append(button(more, showMore, { class: "quiet more" }));
  return node;
}

export function panel(place, headings, ...content) {
  const node = basePanel("section", place, headings, element("h2", {}, headings.title), content);
  node.tabIndex = -1;
  return node;
}

// Builds a panel that collapses to one line: its title, and what `preview` returns. It must have no
// tabindex, with which Tab would skip all that is in it.
export function collapsiblePanel(place, headings, preview, ...content) {
  const words = element("span", { class: "preview" }, preview());
  const summary = element("summary", {}, element("h2", {}, headings.title), words);
  const node = basePanel("details", place, headings, summary, content);
  node.open = !collapsed.has(place.pointer);
  node.ontoggle = () => {
    if (!node.isConnected) return;
    collapsed[node.open ? "delete" : "add"](place.pointer);
    words.replaceChildren(...preview());
  };
  return node;
}

// Builds a button that calls `remove`, shows the notice `done`, and focuses the list or
// the panel that holds the place `from`.
export function removeButton({ name, done }, from, remove, text = "×") {
  const onPress = () => {
    remove();
    showNotice(done);
    focusWithoutScrolling(nearestElement(from.pointer).closest("[data-pointer]:not(.field)"));
  };
  return button(text, onPress, { class: "quiet", "aria-label": name });
}
