// Words the service's errors for someone who knows only the page. Most of them read well as they
// are. The rest name the API's fields, so they are told apart here by their code and their place.

import { parseCards } from "./cards.js";
import { placeAt } from "./draft.js";
import { NO_CAP_BUTTON } from "./fields.js";
import { ambiguityMessage, amountText, toText } from "./formats.js";
import { say, sayAs } from "./i18n.js";
import { isObject } from "./json.js";
import { elementAt } from "./layout.js";

const HAND_SIZE = 5;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;

const labelAt = (place) => elementAt(place.pointer)?.querySelector("label")?.textContent;

function limitsCrossed(low) {
  const high = low.parent.at(low.key.replace("min", "max"));
  return say("“{low}” is above “{high}”.", { low: labelAt(low), high: labelAt(high) });
}

function severalMeasures(place) {
  const [net, total, payout] = ["net", "total_return", "payout"].map((key) =>
    labelAt(place.at(key)),
  );
  return say("Give only one of “{net}”, “{total}” and “{payout}”.", { net, total, payout });
}

function tooManyCards({ value }) {
  const action = sayAs("an action", "Sixth card");
  const advice = say(
    "Give only the five cards dealt. For a card that was bought, press “+ {action}”.",
    {
      action,
    },
  );
  return parseCards(value).length > HAND_SIZE && advice;
}

function belowZero(place) {
  const net = labelAt(place.parent.at("net"));
  const text = toText(place.value);
  return (
    NUMBER.test(text) && text.startsWith("-") && say("Only “{net}” can have a minus.", { net })
  );
}

const notACap = ({ value }) =>
  !/\d/.test(toText(value)) &&
  say("Type an amount, or press “{none}” if the table has no maximum.", { none: NO_CAP_BUTTON });

const notAnAmount = ({ value }) =>
  !NUMBER.test(toText(value)) &&
  say("This is not an amount. Type it in digits, as in {example}.", {
    example: amountText("1250.50"),
  });

// Each row has a code, the pointers that it is for, and a function of the place that returns the
// message, or nothing if the row does not apply. The first message is the one that is shown.
const WORDINGS = [
  ["invalid_money", /^/, ({ value }) => ambiguityMessage(value)],
  ["invalid_money", /^\/table\/max_payout$/, notACap],
  ["invalid_money", /\/recorded\/(total_return|payout)$/, belowZero],
  ["invalid_money", /^/, notAnAmount],
  ["invalid_value", /^\/table\/min_\w+$/, limitsCrossed],
  ["invalid_value", /^\/boxes$/, ({ value }) => value?.length === 0 && say("Add a box.")],
  [
    "invalid_value",
    /^\/boxes\/\d+(\/actions\/\d+)?$/,
    () => say("This cannot be read. Remove it."),
  ],
  ["invalid_value", /^\/boxes\/\d+\/cards$/, tooManyCards],
  ["invalid_value", /\/recorded$/, (place) => isObject(place.value) && severalMeasures(place)],
  ["invalid_value", /\/actions\/\d+\/type$/, () => say("Choose what the player did.")],
  ["missing_field", /\/actions\/\d+\/type$/, () => say("Choose what the player did.")],
  ["invalid_value", /^(\/boxes\/\d+)?\/ruling$/, () => say("Choose a ruling from the list.")],
  ["missing_field", /^\/boxes$/, () => say("Add a box.")],
  ["missing_field", /\/actions$/, () => say("Add what the player did.")],
  ["missing_field", /^/, () => say("This is needed.")],
];

export function errorText({ code, pointer, detail }) {
  const rows = WORDINGS.filter(([its, pointers]) => its === code && pointers.test(pointer));
  return rows.map(([, , message]) => message(placeAt(pointer))).find(Boolean) ?? detail;
}
