// The dialog in which a supervisor makes, changes or withdraws a ruling.

import { figure, isZero, signed } from "./amounts.js";
import { ask, byId, element } from "./dom.js";
import { OPTIONAL } from "./fields.js";
import { round } from "./place.js";
import { RULINGS, ruled } from "./rulings.js";
import { shown } from "./typing.js";
import { say } from "./words.js";

// In the measure that the table recorded, or as a net figure if nothing is paid yet.
function due({ ruling: id, measure, expected, net }) {
  const ruling = RULINGS[id].name;
  switch (measure) {
    case "payout":
      return say("{ruling}: payout due {due}", { ruling, due: figure(expected) });
    case "total_return":
      return say("{ruling}: total return due {due}", { ruling, due: figure(expected) });
    default:
      if (!(expected ?? net)) return ruling; // Another box still keeps the round from settling.
      return say("{ruling}: net due {due}", { ruling, due: signed(expected ?? net) });
  }
}

// A payout shows the winnings alone, so it cannot show all that is owed.
function debt({ measure, difference }) {
  if (!difference) return undefined;
  const currency = shown(round.at("currency").value);
  const amount = `${figure(difference.replace("-", ""))} ${currency}`.trim();
  const isShort = difference.startsWith("-");
  if (measure === "payout") {
    if (isZero(difference)) return say("Then the winnings are right.");
    return isShort
      ? say("Then the winnings paid are {amount} too low.", { amount })
      : say("Then the winnings paid are {amount} too high.", { amount });
  }
  if (isZero(difference)) return say("Then nothing is owed.");
  return isShort
    ? say("Then the house owes {amount} to the player.", { amount })
    : say("Then the player owes {amount} to the house.", { amount });
}

let chosen;

// The reason on show is the one that the round has for this option, until another is typed.
function choose(place, ruling, reason) {
  const field = byId("reason");
  if (!ruling || field.value === (chosen?.reason ?? "")) field.value = reason;
  field.disabled = !ruling;
  chosen = { place, ruling, reason };
}

function option(place, ruling, name, ...notes) {
  const isInForce = shown(place.at("ruling").value).trim().toLowerCase() === ruling;
  const reason = isInForce ? shown(place.at("reason").value) : "";
  const onchange = () => choose(place, ruling, reason);
  const radio = element("input", { type: "radio", name: "ruling", required: true, onchange });
  const note = element("small", {}, notes.filter(Boolean).join(" "));
  const mark = isInForce && element("em", {}, say("This is the ruling now."));
  const words = element("span", {}, element("b", {}, name), note, mark);
  return element("label", { class: "option" }, radio, words);
}

function choices(place, title, ...content) {
  const withdrawal = place.value.ruling && option(place, undefined, say("Withdraw the ruling"));
  return element("fieldset", {}, element("legend", {}, title), content, withdrawal);
}

function choicesForBox({ place, faults, rulings }) {
  const offer = (figures) =>
    option(place, figures.ruling, due(figures), RULINGS[figures.ruling].effect, debt(figures));
  const caution = say("A payout does not show what became of the stakes. Check them at the table.");
  return choices(
    place,
    say("Box {number}", { number: shown(place.value.box) }),
    faults.map(({ detail }) => element("p", { class: "error fault" }, detail)),
    rulings.some(({ measure }) => measure === "payout") && element("small", {}, caution),
    rulings.map(offer),
  );
}

// Changes one ruling in the round, and says whether one was chosen.
export async function chooseRuling(offers) {
  const voiding = option(round, "void", say("Void the round"), RULINGS.void.effect);
  byId("rulings").replaceChildren(
    ...offers.map(choicesForBox),
    choices(round, say("The whole round"), voiding),
  );
  chosen = undefined;
  Object.assign(byId("reason"), { value: "", disabled: false, placeholder: OPTIONAL });
  if (!(await ask(byId("ruling")))) return false;
  const { place, ruling } = chosen;
  place.set(ruled(place.value, ruling, byId("reason").value.trim()));
  return true;
}
