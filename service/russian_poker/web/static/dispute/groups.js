// Objects and lists. Whatever a file holds that fits no field is drawn too, as a name and a value,
// so that nothing is sent unseen.

import { isObject } from "./json.js";
import { STRAY, named } from "./named.js";
import { asJson } from "./typing.js";

const stray = (place) => named(place, STRAY, asJson);

// Uses `draw` if the place holds the right kind of value, or nothing yet.
export const only = (fits, draw) => (place) =>
  place.value === undefined || fits(place.value) ? draw(place) : stray(place);

// Draws each of `fields` under its own key, and the object's other members under `rest`.
export function members(place, fields, drawOther = stray) {
  const drawn = Object.entries(fields).map(([key, draw]) => [key, draw(place.at(key))]);
  const others = Object.keys(place.value ?? {}).filter((key) => !Object.hasOwn(fields, key));
  return { ...Object.fromEntries(drawn), rest: others.map((key) => drawOther(place.at(key))) };
}

export const group = (fields, drawOther) =>
  only(isObject, (place) => Object.values(members(place, fields, drawOther)));

export const items = (place, draw) =>
  (place.value ?? []).map((_, index) => only(isObject, draw)(place.at(index)));
