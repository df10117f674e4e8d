// Rulings: their names and fields, what each would make due, and the dialog that chooses one.

import { audit } from "./api.js";
import { byId, element, showDialog } from "./browser.js";
import { isWithin, roundPlace } from "./draft.js";
import { OPTIONAL, selectField, textField } from "./fields.js";
import {
  boxNumber,
  formatAmount,
  formatSignedAmount,
  isZero,
  toKeyword,
  toText,
} from "./formats.js";
import { say, sayAs } from "./i18n.js";
import { stringify } from "./json.js";

export const RULINGS = {
  stands: {
    name: sayAs("a ruling", "Stands"),
    effect: say("The stakes play as they were placed."),
  },
  trim: {
    name: sayAs("a ruling", "Trim"),
    effect: say("What was staked beyond the rules comes back, and the rest plays."),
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

// Returns a box or a round with this ruling and reason, or with none, in place of any that it had.
function withRuling({ ruling: _ruling, reason: _reason, ...rest }, ruling, reason) {
  return { ...rest, ...(ruling && { ruling }), ...(ruling && reason && { reason }) };
}

export function rulingFields(offered) {
  const names = Object.fromEntries(offered.map((each) => [each, RULINGS[each].name]));
  const choices = { "": sayAs("a ruling", "None"), ...names };
  const options = { rare: true, wide: true };
  const onChoice = ({ parent, value: earlier }, ruling) => {
    const reason = earlier ? undefined : parent.value.reason; // It may be typed first.
    parent.set(withRuling(parent.value, ruling, reason));
  };
  return {
    ruling: selectField(sayAs("a field", "Ruling"), choices, { ...options, onChoice }),
    reason: textField(say("Reason for the ruling"), options),
  };
}

// --- Asking the service which rulings would close each box

const auditIfRuled = (place, ruling) =>
  audit(stringify(place.roundWith(withRuling(place.value, ruling))));

const errorsIn = (place, errors) =>
  errors.filter(({ pointer }) => isWithin(pointer, place.pointer));

const entryFor = (place, answer) => answer?.boxes.find(({ box }) => box === boxNumber(place.value));

// Returns what is due under a ruling, or [] if it would not close the box. An audit lists no
// rulings for a box that has one, or in a round that it refuses, so each must be tried.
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

// Returns the faults and possible rulings of each box that can be ruled on. `outcome` is the audit
// of the round as it is. A void round overrides all other rulings, so it has none.
export async function offersForBoxes(outcome) {
  const boxes = roundPlace.value.ruling ? [] : roundPlace.value.boxes;
  const offers = boxes.map((_, index) => offersFor(roundPlace.at("boxes").at(index), outcome));
  return (await Promise.all(offers)).filter(
    ({ place, rulings }) => rulings.length || place.value.ruling,
  );
}

// Returns whether a refused round is a misdeal. Both that and a mistake in typing are refused, but
// only the misdeal is accepted once it is void.
export const canBeRuledOn = async () => Boolean((await auditIfRuled(roundPlace, "void")).answer);

// --- The dialog in which a supervisor makes, changes or withdraws a ruling

// Says what is due, in the measure that the table recorded, or as a net figure if nothing is paid.
function dueText({ ruling: id, measure, expected, net }) {
  const ruling = RULINGS[id].name;
  switch (measure) {
    case "payout":
      return say("{ruling}: payout due {due}", { ruling, due: formatAmount(expected) });
    case "total_return":
      return say("{ruling}: total return due {due}", { ruling, due: formatAmount(expected) });
    default:
      if (!(expected ?? net)) return ruling; // Another box still keeps the round from settling.
      return say("{ruling}: net due {due}", { ruling, due: formatSignedAmount(expected ?? net) });
  }
}

// Says who then owes what. A payout is the winnings alone, so it cannot show all that is owed.
function debtText({ measure, difference }) {
  if (!difference) return undefined;
  const currency = toText(roundPlace.at("currency").value);
  const amount = `${formatAmount(difference.replace("-", ""))} ${currency}`.trim();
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

// Selects an option, and shows the reason that the round has for it, unless another was typed.
function choose(place, ruling, reason) {
  const field = byId("reason");
  if (!ruling || field.value === (chosen?.reason ?? "")) field.value = reason;
  field.disabled = !ruling;
  chosen = { place, ruling, reason };
}

function radioOption(place, ruling, name, ...notes) {
  const isInForce = toKeyword(place.at("ruling").value) === ruling;
  const reason = isInForce ? toText(place.at("reason").value) : "";
  const onchange = () => choose(place, ruling, reason);
  const radio = element("input", { type: "radio", name: "ruling", required: true, onchange });
  const note = element("small", {}, notes.filter(Boolean).join(" "));
  const mark = isInForce && element("em", {}, say("This is the ruling now."));
  const words = element("span", {}, element("b", {}, name), note, mark);
  return element("label", { class: "option" }, radio, words);
}

function optionGroup(place, title, ...content) {
  const withdrawal =
    place.value.ruling && radioOption(place, undefined, say("Withdraw the ruling"));
  return element("fieldset", {}, element("legend", {}, title), content, withdrawal);
}

function optionsForBox({ place, faults, rulings }) {
  const offer = (figures) =>
    radioOption(
      place,
      figures.ruling,
      dueText(figures),
      RULINGS[figures.ruling].effect,
      debtText(figures),
    );
  const caution = say("A payout does not show what became of the stakes. Check them at the table.");
  return optionGroup(
    place,
    say("Box {number}", { number: toText(place.value.box) }),
    faults.map(({ detail }) => element("p", { class: "error fault" }, detail)),
    rulings.some(({ measure }) => measure === "payout") && element("small", {}, caution),
    rulings.map(offer),
  );
}

// Opens the dialog, applies the ruling that is chosen, and returns whether one was.
export async function chooseRuling(offers) {
  const voiding = radioOption(roundPlace, "void", say("Void the round"), RULINGS.void.effect);
  byId("rulings").replaceChildren(
    ...offers.map(optionsForBox),
    optionGroup(roundPlace, say("The whole round"), voiding),
  );
  chosen = undefined;
  Object.assign(byId("reason"), { value: "", disabled: false, placeholder: OPTIONAL });
  if (!(await showDialog(byId("ruling")))) return false;
  const { place, ruling } = chosen;
  place.set(withRuling(place.value, ruling, byId("reason").value.trim()));
  return true;
}
