// The switch of language. Until it is used, the page is in the language that the service chose.

import { byId } from "./dom.js";
import { keep, kept } from "./storage.js";
import { Message, isLanguage, language } from "./words.js";

const control = byId("language");

// The words of the HTML are said again here. All others are, when they are next drawn.
function speak(tag) {
  document.documentElement.lang = control.value = tag;
  for (const words of document.querySelectorAll("[data-say]")) {
    words.textContent = new Message(words.dataset.as, [words.dataset.say]);
  }
}

// The address stops naming a language, or a reload would bring that one back.
function remember(tag) {
  const address = new URL(location);
  address.searchParams.delete("lang");
  if (!keep("language", tag)) address.searchParams.set("lang", tag); // Only it can keep one, then.
  history.replaceState(history.state, "", address);
}

export function offerLanguages(onSwitch) {
  const isNamed = new URL(location).searchParams.has("lang");
  speak(!isNamed && isLanguage(kept("language")) ? kept("language") : language());
  control.onchange = () => {
    speak(control.value);
    remember(control.value);
    onSwitch();
  };
}
