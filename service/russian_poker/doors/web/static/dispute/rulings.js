// The supervisor's choice of a ruling. Those on offer, and their figures, are the statement's.

import { ask, byId, element } from "./dom.js";
import { round } from "./place.js";
import { irregularBoxes } from "./statement.js";
import { shown } from "./typing.js";

const VOID = { ruling: "void", name: "Void the round", effect: "Every stake and fee comes back." };

function boxNumbered(number) {
  const boxes = round.at("boxes");
  return boxes.at(boxes.value.findIndex(({ box }) => Number(shown(box)) === number));
}

let chosen;

function option(place, { ruling, name, effect }) {
  const onchange = () => (chosen = { place, ruling });
  const radio = element("input", { type: "radio", name: "ruling", required: true, onchange });
  const words = element("span", {}, element("b", {}, name), element("small", {}, effect));
  return element("label", { class: "option" }, radio, words);
}

function choices(title, place, { faults = [], rulings }) {
  return element(
    "fieldset",
    {},
    element("legend", {}, title),
    faults.map((fault) => element("p", { class: "error fault" }, fault)),
    rulings.map((ruling) => option(place, ruling)),
  );
}

// Puts one ruling in the round, and says whether one was chosen.
export async function chooseRuling() {
  byId("rulings").replaceChildren(
    ...irregularBoxes().map((box) => choices(`Box ${box.number}`, boxNumbered(box.number), box)),
    choices("The whole round", round, { rulings: [VOID] }),
  );
  if (!(await ask(byId("ruling")))) return false;
  const { place, ruling } = chosen;
  const reason = byId("reason").value.trim();
  place.set({ ...place.value, ruling, ...(reason && { reason }) });
  byId("reason").value = "";
  return true;
}
