// The supervisor's choice of a ruling. Those on offer, and their figures, are the audit's.

import { ask, byId, element } from "./dom.js";
import { isWithin, round } from "./place.js";
import { shown } from "./typing.js";

export const RULINGS = {
  stands: { name: "Stands", effect: "The stakes play as they were placed." },
  trim: { name: "Trim", effect: "Each stake plays up to its limit, and the excess comes back." },
  void: { name: "Void", effect: "Every stake and fee comes back." },
  forfeit: { name: "Forfeit", effect: "Every stake is lost, and every fee is kept." },
};

const figure = (digits) => digits.replace(/\B(?=(\d{3})+\.)/g, ",");
const isZero = (digits) => !/[1-9]/.test(digits);
const signed = (digits) => (digits.startsWith("-") || isZero(digits) ? digits : `+${digits}`);

// In the measure that the table recorded, or as a net figure if nothing is paid yet.
function due({ ruling, net, expected }, measure) {
  const { name } = RULINGS[ruling];
  if (measure === "payout") return `${name}: payout due ${figure(expected)}`;
  if (measure === "total_return") return `${name}: total return due ${figure(expected)}`;
  return `${name}: net due ${figure(signed(net))}`;
}

function debt(difference, currency) {
  if (isZero(difference)) return "Then nothing is owed.";
  const amount = `${figure(difference.replace("-", ""))} ${currency ?? ""}`.trim();
  return difference.startsWith("-")
    ? `Then the house owes ${amount} to the player.`
    : `Then the player owes ${amount} to the house.`;
}

let chosen;

function option(place, ruling, name, consequence) {
  const onchange = () => (chosen = { place, ruling });
  const radio = element("input", { type: "radio", name: "ruling", required: true, onchange });
  const notes = [RULINGS[ruling].effect, consequence].filter(Boolean).join(" ");
  const words = element("span", {}, element("b", {}, name), element("small", {}, notes));
  return element("label", { class: "option" }, radio, words);
}

const choices = (title, ...content) =>
  element("fieldset", {}, element("legend", {}, title), content);

function boxNumbered(number) {
  const boxes = round.at("boxes");
  return boxes.at(boxes.value.findIndex(({ box }) => Number(shown(box)) === number));
}

function choicesFor({ box, measure, rulings }, { violations, currency }) {
  const place = boxNumbered(box);
  const faults = violations.filter(({ pointer }) => isWithin(pointer, place.pointer));
  const offer = (figures) => {
    const { ruling, difference } = figures;
    return option(place, ruling, due(figures, measure), difference && debt(difference, currency));
  };
  return choices(
    `Box ${box}`,
    faults.map(({ detail }) => element("p", { class: "error fault" }, detail)),
    rulings.map(offer),
  );
}

// Puts one ruling in the round, and says whether one was chosen.
export async function chooseRuling(audit) {
  byId("rulings").replaceChildren(
    ...audit.boxes.filter(({ rulings }) => rulings.length).map((box) => choicesFor(box, audit)),
    choices("The whole round", option(round, "void", "Void the round")),
  );
  if (!(await ask(byId("ruling")))) return false;
  const { place, ruling } = chosen;
  const reason = byId("reason").value.trim();
  place.set({ ...place.value, ruling, ...(reason && { reason }) });
  byId("reason").value = "";
  return true;
}
