// The supervisor's choice of a ruling. Those on offer, and their figures, are the audit's.

import { figure, isZero, signed } from "./amounts.js";
import { ask, byId, element } from "./dom.js";
import { OPTIONAL } from "./fields.js";
import { isWithin, round } from "./place.js";
import { shown } from "./typing.js";
import { say, sayAs } from "./words.js";

export const RULINGS = {
  stands: {
    name: sayAs("a ruling", "Stands"),
    effect: say("The stakes play as they were placed."),
  },
  trim: {
    name: sayAs("a ruling", "Trim"),
    effect: say("Each stake plays up to its limit, and the excess comes back."),
  },
  void: {
    name: sayAs("a ruling", "Void"),
    effect: say("Every stake and fee comes back."),
  },
  forfeit: {
    name: sayAs("a ruling", "Forfeit"),
    effect: say("Every stake is lost, and every fee is kept."),
  },
};

// In the measure that the table recorded, or as a net figure if nothing is paid yet.
function due(figures, measure) {
  const ruling = RULINGS[figures.ruling].name;
  switch (measure) {
    case "payout":
      return say("{ruling}: payout due {due}", { ruling, due: figure(figures.expected) });
    case "total_return":
      return say("{ruling}: total return due {due}", { ruling, due: figure(figures.expected) });
    default:
      return say("{ruling}: net due {due}", { ruling, due: signed(figures.net) });
  }
}

function debt(difference, currency) {
  if (isZero(difference)) return say("Then nothing is owed.");
  const amount = `${figure(difference.replace("-", ""))} ${currency ?? ""}`.trim();
  return difference.startsWith("-")
    ? say("Then the house owes {amount} to the player.", { amount })
    : say("Then the player owes {amount} to the house.", { amount });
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
    say("Box {number}", { number: box }),
    faults.map(({ detail }) => element("p", { class: "error fault" }, detail)),
    rulings.map(offer),
  );
}

// Puts one ruling in the round, and says whether one was chosen.
export async function chooseRuling(audit) {
  byId("rulings").replaceChildren(
    ...audit.boxes.filter(({ rulings }) => rulings.length).map((box) => choicesFor(box, audit)),
    choices(say("The whole round"), option(round, "void", say("Void the round"))),
  );
  byId("reason").placeholder = OPTIONAL;
  if (!(await ask(byId("ruling")))) return false;
  const { place, ruling } = chosen;
  const reason = byId("reason").value.trim();
  place.set({ ...place.value, ruling, ...(reason && { reason }) });
  byId("reason").value = "";
  return true;
}
