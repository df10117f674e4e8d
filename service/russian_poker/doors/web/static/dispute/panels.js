// What stands around the form's fields: panels, grids and their buttons.

import { button, byId, element } from "./dom.js";
import { tell } from "./notice.js";
import { partAt } from "./parts.js";

const DOUBLE_CLICK_MS = 500;

const showingMore = new Set();

export function panel(title, pointer, ...content) {
  const attributes = { class: "panel", tabindex: -1, "aria-label": title, "data-pointer": pointer };
  return element("section", attributes, element("h2", {}, title), content);
}

export const grid = (...fields) => element("div", { class: "grid" }, fields);

// The fields of a panel, and a button that brings out the rare ones.
export function gridWithMore(place, more, ...fields) {
  const made = grid(fields);
  const showMore = () => {
    showingMore.add(place.pointer);
    made.classList.add("showing-more");
    made.querySelector(".rare :is(input, select), button.rare").focus();
  };
  made.classList.toggle("showing-more", showingMore.has(place.pointer));
  if (made.querySelector(".rare")) made.append(button(more, showMore, { class: "quiet more" }));
  return made;
}

// The focus goes to the part that held what was removed.
export function removeButton({ name, done }, from, remove, text = "×") {
  const onPress = () => {
    remove();
    ignoreSecondClick();
    tell(done);
    partAt(from.pointer)?.focus({ preventScroll: true });
  };
  return button(text, onPress, { class: "quiet", "aria-label": name });
}

// It would land on whatever the first click has moved under it, such as the next Remove.
function ignoreSecondClick() {
  const { style } = byId("round");
  style.pointerEvents = "none";
  setTimeout(() => (style.pointerEvents = ""), DOUBLE_CLICK_MS);
}
