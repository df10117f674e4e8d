// A member of an object whose name can be changed as well as its value: a label, a house rule, or
// something from a file that the form has no field for.

import { element } from "./dom.js";
import { plainInput } from "./fields.js";
import { isObject } from "./json.js";
import { removeButton } from "./panels.js";
import { focusOn } from "./parts.js";
import { shown } from "./typing.js";
import { say, sayAs } from "./words.js";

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
export const STRAY = {
  title: say("Field from the file"),
  name: say("Name of field from the file"),
  value: say("Value of field from the file"),
  removal: {
    name: say("Remove this field from the file"),
    done: say("The field from the file is removed. Undo brings it back."),
  },
};

export function named(place, kind, read, remove = (place) => place.remove()) {
  const input = (value, placeholder, label) =>
    plainInput({ value, placeholder, "aria-label": label });
  const name = input(place.key, sayAs("a field", "Name"), kind.name);
  const value = input(shown(place.value), sayAs("a field", "Value"), kind.value);
  name.oninput = () => {
    const wanted = name.value.trim();
    const taken = wanted !== place.key && Object.hasOwn(place.parent.value, wanted);
    const clash = say("There is already a “{name}” here.", { name: wanted });
    name.setCustomValidity(taken ? clash : "");
    if (!taken) place = place.rename(wanted, name);
  };
  // Null, unlike undefined, keeps the name while its value is being retyped.
  value.oninput = () => place.set(value.value.trim() ? read(value.value.trim()) : null, value);
  const hasName = isObject(place.parent.value); // An item of a list has none.
  const remover = removeButton(kind.removal, place.parent, () => remove(place));
  return element(
    "div",
    { class: "field named", "data-pointer": place.pointer },
    element("span", { class: "label" }, kind.title),
    element("div", { class: "control" }, hasName && name, value, remover),
  );
}

export function addNamed(place, members = place.value) {
  place.set({ ...members, "": members?.[""] ?? null });
  focusOn(place.at(""));
}
