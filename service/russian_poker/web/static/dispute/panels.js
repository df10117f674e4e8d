// What stands around the form's fields: panels, grids and their buttons, and what is folded away.

import { button, element } from "./dom.js";
import { tell } from "./notice.js";
import { partAt } from "./parts.js";

// The pointers of panels, so that each is drawn again as it was left.
const showingMore = new Set();
const folded = new Set();

export const fold = (place) => folded.add(place.pointer);

export const unfoldAll = () => folded.clear();

export const showLess = () => showingMore.clear();

export const grid = (...fields) => element("div", { class: "grid" }, fields);

// `more` names the button that brings out the panel's rare fields.
function framed(tag, place, { title, more }, ...content) {
  const attributes = { tabindex: -1, "aria-label": title, "data-pointer": place.pointer };
  const made = element(tag, { class: "panel", ...attributes }, content);
  const showMore = () => {
    showingMore.add(place.pointer);
    made.classList.add("showing-more");
    made.querySelector(".rare :is(input, select), button.rare").focus();
  };
  made.classList.toggle("showing-more", showingMore.has(place.pointer));
  if (made.querySelector(".rare")) made.append(button(more, showMore, { class: "quiet more" }));
  return made;
}

export const panel = (place, names, ...content) =>
  framed("section", place, names, element("h2", {}, names.title), content);

// Folded, it is one line: its title, and the words that `gist` gives.
export function foldingPanel(place, names, gist, ...content) {
  const words = element("span", { class: "gist" }, gist());
  const summary = element("summary", {}, element("h2", {}, names.title), words);
  const made = framed("details", place, names, summary, content);
  made.open = !folded.has(place.pointer);
  made.ontoggle = () => {
    if (!made.isConnected) return;
    folded[made.open ? "delete" : "add"](place.pointer);
    words.replaceChildren(...gist());
  };
  return made;
}

// The focus goes to the part that held what was removed.
export function removeButton({ name, done }, from, remove, text = "×") {
  const onPress = () => {
    remove();
    tell(done);
    partAt(from.pointer)?.focus({ preventScroll: true });
  };
  return button(text, onPress, { class: "quiet", "aria-label": name });
}
