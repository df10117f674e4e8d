// The line above the buttons, which is always on screen: what was just done, or what went wrong.

import { byId, element } from "./dom.js";

const line = byId("notice");

export function tell(text) {
  line.className = "";
  line.replaceChildren(text);
}

// `wayOut` is a button.
export function warn(text, wayOut = "") {
  line.className = "warning";
  line.replaceChildren(element("span", {}, text), wayOut);
}
