// Which rulings would close each box, and what is then due. Only the service knows.

import { write } from "./json.js";
import { isWithin, round } from "./place.js";
import { RULINGS, ruled } from "./rulings.js";
import { audit } from "./service.js";
import { shown } from "./typing.js";

const auditIfRuled = (place, ruling) => audit(write(place.roundWith(ruled(place.value, ruling))));

const errorsIn = (place, errors) =>
  errors.filter(({ pointer }) => isWithin(pointer, place.pointer));

const entryFor = (place, answer) =>
  answer?.boxes.find(({ box }) => box === Number(shown(place.value.box)));

// An audit lists none for a box that has a ruling, or in a round that it refuses. So each is tried.
async function tryRuling(place, ruling) {
  const { answer, errors } = await auditIfRuled(place, ruling);
  const { verdict, measure, expected, difference } = entryFor(place, answer) ?? {};
  if (verdict === "irregular" || errorsIn(place, errors).length) return [];
  const { net } = entryFor(place, answer?.settlement ?? answer) ?? {};
  return { ruling, measure, expected, difference, net };
}

async function offersFor(place, { answer, problem, errors }) {
  const faults = errorsIn(place, errors);
  if (place.value.ruling || (problem && faults.length)) {
    const tried = await Promise.all(Object.keys(RULINGS).map((each) => tryRuling(place, each)));
    return { place, faults, rulings: tried.flat() };
  }
  const { measure, rulings = [] } = entryFor(place, answer) ?? {};
  return { place, faults, rulings: rulings.map((figures) => ({ measure, ...figures })) };
}

// `found` is what the service said of the round as it is. A void round overrides all other rulings.
export async function offersForBoxes(found) {
  const boxes = round.value.ruling ? [] : round.value.boxes;
  const offers = boxes.map((_, index) => offersFor(round.at("boxes").at(index), found));
  return (await Promise.all(offers)).filter(
    ({ place, rulings }) => rulings.length || place.value.ruling,
  );
}

// A misdeal is refused as a slip in typing is, but only the misdeal is accepted once it is void.
export const canBeRuledOn = async () => Boolean((await auditIfRuled(round, "void")).answer);
