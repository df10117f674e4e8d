// A member of an object whose name can be changed as well as its value: a label, a house rule, or
// something from a file that the form has no field for.

import { element } from "./dom.js";
import { plainInput } from "./fields.js";
import { isObject } from "./json.js";
import { removeButton } from "./panels.js";
import { focusOn } from "./parts.js";
import { shown } from "./typing.js";

export function named(place, what, read, remove = (place) => place.remove()) {
  const input = (role, value) =>
    plainInput({ value, placeholder: role, "aria-label": `${role} of ${what}` });
  const name = input("Name", place.key);
  const value = input("Value", shown(place.value));
  name.oninput = () => {
    const wanted = name.value.trim();
    const taken = wanted !== place.key && Object.hasOwn(place.parent.value, wanted);
    name.setCustomValidity(taken ? `There is already a “${wanted}” here.` : "");
    if (!taken) place = place.rename(wanted, name);
  };
  // Null, unlike undefined, keeps the name while its value is being retyped.
  value.oninput = () => place.set(value.value.trim() ? read(value.value.trim()) : null, value);
  const hasName = isObject(place.parent.value); // An item of a list has none.
  const remover = removeButton(what, place.parent, () => remove(place));
  return element(
    "div",
    { class: "field named", "data-pointer": place.pointer },
    element("span", { class: "label" }, what),
    element("div", { class: "control" }, hasName && name, value, remover),
  );
}

export function addNamed(place, members = place.value) {
  place.set({ ...members, "": members?.[""] ?? null });
  focusOn(place.at(""));
}
