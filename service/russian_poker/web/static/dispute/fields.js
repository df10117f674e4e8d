// The kinds of field. Each returns a function that draws that field for a place in the round.

import { NO_CAP, amountText, asAmount, asCap, capText } from "./amounts.js";
import { cardsText } from "./cards.js";
import { openDeck } from "./deck.js";
import { button, element } from "./dom.js";
import { write } from "./json.js";
import { goOnTo } from "./parts.js";
import { asText, asWhole, shown } from "./typing.js";
import { say, sayAs } from "./words.js";

export const OPTIONAL = sayAs("a field", "optional");

// A phone must not correct what is typed.
export const plainInput = (attributes) =>
  element("input", {
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    dir: "auto",
    ...attributes,
  });

let lastId = 0;

// A control with its label. A `wide` one has a line of its own. A `rare` one waits behind its
// panel's More button, unless it has a value that the panel's title does not show.
function field(place, label, control, { hint, rare, isInTitle, wide } = {}, beside) {
  control.id = `field-${++lastId}`;
  const made = element(
    "div",
    { class: "field", "data-pointer": place.pointer },
    element("label", { for: control.id }, label),
    element("div", { class: "control" }, control, beside),
    hint && element("small", {}, hint),
  );
  made.classList.toggle("rare", Boolean(rare && (isInTitle || place.value === undefined)));
  made.classList.toggle("wide", Boolean(wide));
  return made;
}

function textInput(place, read, attributes) {
  const input = plainInput(attributes);
  input.oninput = () => place.set(input.value.trim() ? read(input.value.trim()) : undefined, input);
  return input;
}

function type(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input"));
}

// `options.beside` takes the input, and gives a button to stand beside it.
const typed = (label, read, options) => (place) => {
  const { inputmode, placeholder, beside, show = shown } = options;
  const input = textInput(place, read, { value: show(place.value), inputmode, placeholder });
  return field(place, label, input, options, beside?.(input));
};

export const whole = (label, options) =>
  typed(label, asWhole, { inputmode: "numeric", ...options });

export const amount = (label, options) =>
  typed(label, asAmount, { show: amountText, inputmode: "decimal", ...options });

// A phone's number pad has no minus and no letters, so these two have a button for what it lacks.
export function signedAmount(label, options) {
  const name = say("Change the sign: {field}", { field: label });
  const changeSign = (input) => {
    const [, sign, digits] = input.value.match(/^\s*([-−–+]?)(.*)/);
    type(input, ["", "+"].includes(sign) ? `-${digits}` : digits);
    input.focus();
  };
  const beside = (input) => button("±", () => changeSign(input), { "aria-label": name });
  return amount(label, { beside, ...options });
}

export function cap(label) {
  const name = sayAs("a button, for the maximum payout", "None");
  const beside = (input) => button(name, () => type(input, NO_CAP));
  return typed(label, asCap, { show: capText, inputmode: "decimal", beside });
}

// A file's text may be padded or empty. That counts in the digest, and an input would not show it.
export const text =
  (label, options = {}) =>
  (place) => {
    const { value } = place;
    const hidesSomething = typeof value === "string" && /^$|^\s|\s$|[\r\n]/.test(value);
    const made = typed(label, asText, options)(place);
    if (hidesSomething) {
      const note = say("The file has {text}", { text: write(value) });
      const exactly = element("small", { class: "exactly" }, note);
      made.append(exactly);
      made.oninput = () => exactly.remove();
    }
    return made;
  };

// Each of these options takes the field's place. `from` gives the cards that the deck should offer,
// `sizeAt` how many are wanted where no `size` is fixed, and `next` the place to go on to.
export const cards = (label, options) => (place) => {
  const { placeholder, size, sizeAt, from, next } = options;
  const value = cardsText(place.value);
  const input = textInput(place, asText, { class: "cards", value, placeholder });
  const open = () =>
    openDeck(input, label, {
      size: size ?? sizeAt?.(place),
      from: from?.(place),
      onPick: (text) => type(input, text),
      onDone: () => next && place.value && goOnTo(next(place)),
    });
  const attributes = { class: "pick", "aria-label": say("Pick: {field}", { field: label }) };
  const deck = button(sayAs("a button, for cards", "Pick"), open, attributes);
  return field(place, label, input, options, deck);
};

// A value that is none of the choices is offered too, so that the list never changes it.
export function select(place, choices, onChoice = (place, value) => place.set(value)) {
  const given = shown(place.value);
  const names = { "": say("Choose…"), ...choices };
  const all = Object.hasOwn(names, given) ? names : { ...names, [given]: given };
  const option = ([value, name]) => new Option(name, value, false, value === given);
  const onchange = ({ target }) => onChoice(place, target.value || undefined);
  return element("select", { onchange }, Object.entries(all).map(option));
}

export const choice = (label, choices, options) => (place) =>
  field(place, label, select(place, choices, options?.onChoice), options);

export const tick = (label, options) => (place) => {
  const box = element("input", { type: "checkbox", checked: place.value === true });
  box.onchange = () => place.set(box.checked || undefined, box);
  return field(place, label, box, options);
};
