// The line above the buttons, which is always on screen: what was just done, or what went wrong.

import { button, byId, element } from "./dom.js";

const line = byId("notice");

export function say(text) {
  line.className = "";
  line.replaceChildren(text);
}

export function warn(text, retry) {
  line.className = "warning";
  line.replaceChildren(element("span", {}, text), retry ? button("Try again", retry) : "");
}
