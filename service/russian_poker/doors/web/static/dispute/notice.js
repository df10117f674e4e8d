// The line above the buttons, which is always on screen: what was just done, or what went wrong.

import { button, byId, element } from "./dom.js";
import { sayAs } from "./words.js";

const line = byId("notice");

export function tell(text) {
  line.className = "";
  line.replaceChildren(text);
}

export function warn(text, retry) {
  line.className = "warning";
  const again = retry ? button(sayAs("a button", "Try again"), retry) : "";
  line.replaceChildren(element("span", {}, text), again);
}
