// The switch of language. Until it is used, the page is in the language that the service chose.

import { byId } from "./dom.js";
import { Message, isLanguage, language } from "./words.js";

const STORED_AS = "russian-poker language";

const control = byId("language");

// The words of the HTML are said again here. All others are, when they are next drawn.
function speak(tag) {
  document.documentElement.lang = control.value = tag;
  for (const words of document.querySelectorAll("[data-say]")) {
    words.textContent = new Message(words.dataset.as, [words.dataset.say]);
  }
}

function remembered() {
  try {
    return localStorage.getItem(STORED_AS);
  } catch {
    return null; // The browser forbids storage.
  }
}

// The address stops naming a language, or a reload would bring that one back.
function remember(tag) {
  const address = new URL(location);
  address.searchParams.delete("lang");
  try {
    localStorage.setItem(STORED_AS, tag);
  } catch {
    address.searchParams.set("lang", tag); // With storage forbidden, only the address can keep it.
  }
  history.replaceState(history.state, "", address);
}

export function offerLanguages(onSwitch) {
  const isNamed = new URL(location).searchParams.has("lang");
  speak(!isNamed && isLanguage(remembered()) ? remembered() : language());
  control.onchange = () => {
    speak(control.value);
    remember(control.value);
    onSwitch();
  };
}
