// The kinds of field. Most functions here take a label and options, and return a function that
// draws the field for a place in the round.

import { button, element, showWarning } from "./browser.js";
import { cardsText, openDeck } from "./cards.js";
import {
  NO_CAP,
  amountText,
  capText,
  parseAmount,
  parseCap,
  parseInteger,
  parseJsonOrText,
  parseText,
  toText,
} from "./formats.js";
import { say, sayAs } from "./i18n.js";
import { isObject, stringify } from "./json.js";
import { advanceTo, focusOn, removeButton } from "./layout.js";

export const OPTIONAL = sayAs("a field", "optional");
export const NO_CAP_BUTTON = sayAs("a button, for the maximum payout", "None");

// Builds an input that a phone does not autocorrect.
const plainInput = (attributes) =>
  element("input", {
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    dir: "auto",
    ...attributes,
  });

let lastId = 0;

// Wraps a control with its label. A `wide` field has a line of its own. A `rare` one is hidden
// behind its panel's More button, unless it has a value that the panel's title does not show.
function field(place, label, control, { hint, rare, isInTitle, wide } = {}, beside) {
  control.id = `field-${++lastId}`;
  const node = element(
    "div",
    { class: "field", "data-pointer": place.pointer, "data-rare": rare },
    element("label", { for: control.id }, label),
    element("div", { class: "control" }, control, beside),
    hint && element("small", {}, hint),
  );
  node.classList.toggle("rare", Boolean(rare && (isInTitle || place.value === undefined)));
  node.classList.toggle("wide", Boolean(wide));
  return node;
}

function textInput(place, read, attributes) {
  const input = plainInput(attributes);
  input.oninput = () => place.set(input.value.trim() ? read(input.value.trim()) : undefined, input);
  return input;
}

function enterText(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input"));
}

// The base of the typed fields. `read` parses the text, `options.show` formats the value, and
// `options.beside` takes the input and returns a button to put beside it.
const inputField = (label, read, options) => (place) => {
  const { inputmode, placeholder, beside, show = toText } = options;
  const input = textInput(place, read, { value: show(place.value), inputmode, placeholder });
  return field(place, label, input, options, beside?.(input));
};

export const integerField = (label, options) =>
  inputField(label, parseInteger, { inputmode: "numeric", ...options });

export const amountField = (label, options) =>
  inputField(label, parseAmount, { show: amountText, inputmode: "decimal", ...options });

// A phone's number pad has no minus and no letters, so these two have a button for what it lacks.
export function signedAmountField(label, options) {
  const name = say("Change the sign: {field}", { field: label });
  const changeSign = (input) => {
    const [, sign, digits] = input.value.match(/^\s*([-−–+]?)(.*)/);
    enterText(input, ["", "+"].includes(sign) ? `-${digits}` : digits);
    input.focus();
  };
  const beside = (input) => button("±", () => changeSign(input), { "aria-label": name });
  return amountField(label, { beside, ...options });
}

export function capField(label) {
  const beside = (input) => button(NO_CAP_BUTTON, () => enterText(input, NO_CAP));
  return inputField(label, parseCap, { show: capText, inputmode: "decimal", beside });
}

// A field for free text. A file's text may be padded or empty, which changes the digest but does
// not show in an input, so a note then quotes it.
export const textField =
  (label, options = {}) =>
  (place) => {
    const { value } = place;
    const hidesSomething = typeof value === "string" && /^$|^\s|\s$|[\r\n]/.test(value);
    const node = inputField(label, parseText, options)(place);
    if (hidesSomething) {
      const note = say("The file has {text}", { text: stringify(value) });
      const quote = element("small", { class: "exact-value" }, note);
      node.append(quote);
      node.oninput = () => quote.remove();
    }
    return node;
  };

// A field for cards, with a button that opens the deck. Three options are functions of its place:
// `from` returns the cards to offer, `sizeAt` how many are wanted where no `size` is fixed, and
// `next` the place to advance to.
export const cardsField = (label, options) => (place) => {
  const { placeholder, size, sizeAt, from, next } = options;
  const value = cardsText(place.value);
  const input = textInput(place, parseText, { class: "cards", value, placeholder });
  const open = () =>
    openDeck(input, label, {
      size: size ?? sizeAt?.(place),
      from: from?.(place),
      onPick: (text) => enterText(input, text),
      onDone: () => next && place.value && advanceTo(next(place)),
    });
  const attributes = { class: "pick", "aria-label": say("Pick: {field}", { field: label }) };
  const deck = button(sayAs("a button, for cards", "Pick"), open, attributes);
  return field(place, label, input, options, deck);
};

// Builds a <select>. A value that is none of the choices is added, so that it is never lost, and so
// is one that is `shownAs` something else.
export function select(place, choices, options = {}) {
  const { onChoice = (place, value) => place.set(value), shownAs } = options;
  const given = shownAs || toText(place.value);
  const names = { "": say("Choose…"), ...choices };
  const all = Object.hasOwn(names, given) ? names : { ...names, [given]: given };
  const option = ([value, name]) => new Option(name, value, false, value === given);
  const onchange = ({ target }) => onChoice(place, target.value || undefined);
  return element("select", { onchange }, Object.entries(all).map(option));
}

export const selectField = (label, choices, options) => (place) =>
  field(place, label, select(place, choices, options), options);

export const checkboxField = (label, options) => (place) => {
  const box = element("input", { type: "checkbox", checked: place.value === true });
  box.onchange = () => place.set(box.checked || undefined, box);
  return field(place, label, box, options);
};

// --- Fields with an editable name

export const LABEL = {
  title: sayAs("a field", "Label"),
  name: say("Name of label"),
  value: say("Value of label"),
  removal: {
    name: say("Remove this label"),
    done: say("The label is removed. Undo brings it back."),
  },
};
export const HOUSE_RULE = {
  title: sayAs("a field", "House rule"),
  name: say("Name of house rule"),
  value: say("Value of house rule"),
  removal: {
    name: say("Remove this house rule"),
    done: say("The house rule is removed. Undo brings it back."),
  },
};
const UNKNOWN_FIELD = {
  title: say("Field from the file"),
  name: say("Name of field from the file"),
  value: say("Value of field from the file"),
  removal: {
    name: say("Remove this field from the file"),
    done: say("The field from the file is removed. Undo brings it back."),
  },
};

// Draws a member whose name can be edited as well as its value: a label, a house rule, or something
// from a file that the form has no field for.
export function keyValueField(place, kind, read, remove = (place) => place.remove()) {
  const input = (value, placeholder, label) =>
    plainInput({ value, placeholder, "aria-label": label });
  const name = input(place.key, sayAs("a field", "Name"), kind.name);
  const value = input(toText(place.value), sayAs("a field", "Value"), kind.value);
  // While the name that is typed is taken, the member has the one that it had before the typing.
  let nameBefore = place.key;
  name.oninput = () => {
    const wanted = name.value.trim();
    const isTaken = wanted !== place.key && Object.hasOwn(place.parent.value, wanted);
    const clash = say("There is already a “{name}” here.", { name: wanted });
    name.setCustomValidity(isTaken ? clash : "");
    place = place.rename(isTaken ? nameBefore : wanted, name);
    node.dataset.pointer = place.pointer;
  };
  name.onblur = () => {
    if (name.validationMessage) {
      showWarning(name.validationMessage);
      name.setCustomValidity("");
      name.value = place.key;
    }
    nameBefore = place.key;
  };
  // Null, unlike undefined, keeps the name while its value is being retyped.
  value.oninput = () => place.set(value.value.trim() ? read(value.value.trim()) : null, value);
  const hasName = isObject(place.parent.value); // An item of a list has none.
  const remover = removeButton(kind.removal, place.parent, () => remove(place));
  const node = element(
    "div",
    { class: "field key-value", "data-pointer": place.pointer },
    element("span", { class: "label" }, kind.title),
    element("div", { class: "control" }, hasName && name, value, remover),
  );
  return node;
}

export function addKeyValue(place, object = place.value) {
  place.set({ ...object, "": object?.[""] ?? null });
  focusOn(place.at(""));
}

// --- Objects and lists

const unknownField = (place) => keyValueField(place, UNKNOWN_FIELD, parseJsonOrText);

// Uses `draw` if the place is empty or its value `fits`. Any other value is drawn as an unknown
// field, so that nothing is sent unseen.
export const ifType = (fits, draw) => (place) =>
  place.value === undefined || fits(place.value) ? draw(place) : unknownField(place);

// Draws each of `fields` under its own key, and the object's other members under `rest`.
export function drawMembers(place, fields, drawOther = unknownField) {
  const drawn = Object.entries(fields).map(([key, draw]) => [key, draw(place.at(key))]);
  const others = Object.keys(place.value ?? {}).filter((key) => !Object.hasOwn(fields, key));
  return { ...Object.fromEntries(drawn), rest: others.map((key) => drawOther(place.at(key))) };
}

// A field that is an object of other fields.
export const group = (fields, drawOther) =>
  ifType(isObject, (place) => Object.values(drawMembers(place, fields, drawOther)));

// Draws a list of objects, with the buttons that add to it below. Any other item, even null, is
// drawn as an unknown field.
export const drawList = (place, drawItem, addButtons) =>
  element(
    "div",
    { tabindex: -1, "data-pointer": place.pointer },
    (place.value ?? []).map((item, at) => (isObject(item) ? drawItem : unknownField)(place.at(at))),
    element("div", { class: "add-buttons" }, addButtons),
  );
