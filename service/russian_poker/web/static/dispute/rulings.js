// Rulings: their names and fields, what each would make due, and the dialog that chooses them.

import { audit } from "./api.js";
import { byId, element, showDialog } from "./browser.js";
import { draft, isWithin, roundPlace } from "./draft.js";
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
import { errorText } from "./wording.js";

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

// --- The dialog in which a supervisor makes, changes or withdraws rulings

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

const rulingAt = (place) => toKeyword(place.at("ruling").value);

// Builds the options for one box or for the round, and the field for its reason. `offers` has the
// `ruling`, `name` and `notes` of each. The one in force is chosen at first.
function optionGroup(place, title, offers, ...remarks) {
  const inForce = rulingAt(place);
  const reasonFor = (ruling) => (ruling === inForce ? toText(place.at("reason").value) : "");
  const reason = element("input", { autocomplete: "off", dir: "auto", placeholder: OPTIONAL });
  const label = say("Reason, for the statement");
  const reasonField = element("label", { class: "reason" }, label, reason);
  let chosen = inForce;

  // A reason belongs to its ruling, unless it was typed just now.
  function choose(ruling) {
    if (!reason.value || reason.value === reasonFor(chosen)) reason.value = reasonFor(ruling);
    reasonField.hidden = !ruling;
    chosen = ruling;
  }

  function option({ ruling, name, notes = [] }) {
    const radio = element("input", { type: "radio", name: `ruling${place.pointer}` });
    Object.assign(radio, { checked: ruling === inForce, onchange: () => choose(ruling) });
    const note = element("small", {}, notes.filter(Boolean).join(" "));
    const mark = ruling && ruling === inForce && element("em", {}, say("This is the ruling now."));
    const words = element("span", {}, element("b", {}, name), note, mark);
    return element("label", { class: "option" }, radio, words);
  }

  const none = { ruling: "", name: inForce ? say("Withdraw the ruling") : say("No ruling") };
  const options = [none, ...offers].map(option);
  choose(inForce);
  return {
    place,
    node: element("fieldset", {}, element("legend", {}, title), remarks, options, reasonField),
    ruling: () => chosen,
    reason: () => reason.value.trim(),
    isChanged: () => chosen !== inForce || (chosen && reason.value !== reasonFor(inForce)),
  };
}

function groupForBox({ place, faults, rulings }) {
  const offer = (figures) => ({
    ruling: figures.ruling,
    name: dueText(figures),
    notes: [RULINGS[figures.ruling].effect, debtText(figures)],
  });
  const caution = say("A payout does not show what became of the stakes. Check them at the table.");
  return optionGroup(
    place,
    say("Box {number}", { number: toText(place.value.box) }),
    rulings.map(offer),
    faults.map((fault) => element("p", { class: "error fault" }, errorText(fault))),
    rulings.some(({ measure }) => measure === "payout") && element("small", {}, caution),
  );
}

// Opens the dialog, applies all the rulings that are chosen as one change, and returns whether any
// was.
export async function chooseRulings(offers) {
  const voiding = { ruling: "void", name: say("Void the round"), notes: [RULINGS.void.effect] };
  const wholeRound = optionGroup(roundPlace, say("The whole round"), [voiding]);
  const boxes = offers.map(groupForBox);
  const groups = [...boxes, wholeRound];
  const changed = () => groups.filter(({ node, isChanged }) => !node.disabled && isChanged());
  const refresh = () => {
    // A void round overrides the rulings on its boxes.
    for (const { node } of boxes) node.disabled = Boolean(wholeRound.ruling());
    byId("record").disabled = !changed().length;
  };
  const list = byId("rulings");
  list.replaceChildren(...groups.map(({ node }) => node));
  list.oninput = list.onchange = refresh;
  refresh();
  if (!(await showDialog(byId("ruling")))) return false;
  const apply = (round, { place, ruling, reason }) =>
    place.roundWith(withRuling(place.value, ruling(), reason()), round);
  draft.change(changed().reduce(apply, draft.round));
  return true;
}
