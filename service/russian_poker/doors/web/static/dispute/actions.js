// What a player did, in order. Any action may go anywhere: the service judges the order.

import { cardsIn } from "./cards.js";
import { button, element } from "./dom.js";
import { OPTIONAL, cards, select, stake } from "./fields.js";
import { items, members, only } from "./groups.js";
import { grid, removeButton } from "./panels.js";
import { focusOn } from "./parts.js";
import { shown } from "./typing.js";
import { say, sayAs } from "./words.js";

const ACTIONS = {
  buy_sixth: {
    name: sayAs("an action", "Sixth card"),
    fields: { card: cards(say("Card bought"), { size: 1 }) },
  },
  exchange: {
    name: sayAs("an action", "Exchange"),
    fields: {
      discard: cards(sayAs("a field of cards", "Discarded"), { from: heldBefore }),
      draw: cards(sayAs("a field of cards", "Drawn"), { placeholder: say("?? if not seen") }),
    },
  },
  bet: {
    name: sayAs("an action", "Bet"),
    fields: { amount: stake(say("Amount bet"), { placeholder: OPTIONAL }) },
  },
  fold: { name: sayAs("an action", "Fold"), fields: {} },
  insure: {
    name: sayAs("an action", "Insure"),
    fields: { amount: stake(sayAs("a field", "Insurance")) },
  },
  buy_game: { name: sayAs("an action", "Buy a game"), fields: {} },
};
const REMOVAL = {
  name: say("Remove this action"),
  done: say("The action is removed. Undo brings it back."),
};
const NAMES = Object.fromEntries(Object.entries(ACTIONS).map(([type, { name }]) => [type, name]));

function fieldsOf(type) {
  const word = shown(type).trim().toLowerCase();
  return Object.hasOwn(ACTIONS, word) ? ACTIONS[word].fields : {};
}

// The cards that the record gives the box before this discard.
function heldBefore(discard) {
  const list = discard.parent.parent;
  let held = cardsIn(list.parent.at("cards").value);
  for (const action of list.value.slice(0, discard.parent.key)) {
    const gone = cardsIn(action?.discard);
    held = [
      ...held.filter((card) => !gone.includes(card)),
      ...cardsIn(action?.card),
      ...cardsIn(action?.draw),
    ];
  }
  return held;
}

// Another type keeps the values that it has fields for.
function retype(action, type) {
  const fits = ([key]) => Object.hasOwn(fieldsOf(type), key);
  action.set({ type, ...Object.fromEntries(Object.entries(action.value ?? {}).filter(fits)) });
}

function typeChoice(place) {
  const made = select(place, NAMES, (type) => retype(place.parent, type));
  made.setAttribute("aria-label", say("Action {number}", { number: place.parent.key + 1 }));
  return made;
}

const tool = (sign, name, onPress, attributes) =>
  button(sign, onPress, { class: "quiet", "aria-label": name, title: name, ...attributes });

function mover(place, sign, name, to) {
  const { key: from, parent: list } = place;
  const move = () => {
    list.set(list.value.with(from, list.value[to]).with(to, list.value[from]));
    focusOn(list.at(to), `[name=${sign}]:enabled`);
  };
  return tool(sign, name, move, { name: sign, disabled: !(to in list.value) });
}

function tools(place) {
  const { key: index, parent: list } = place;
  const number = index + 1;
  const insert = () => {
    list.splice(index, 0, {});
    focusOn(place, "select");
  };
  return [
    tool("+", say("Insert before action {number}", { number }), insert),
    mover(place, "↑", say("Move action {number} up", { number }), index - 1),
    mover(place, "↓", say("Move action {number} down", { number }), index + 1),
    removeButton(REMOVAL, list, () => place.remove()),
  ];
}

function action(place) {
  const { type, ...fields } = members(place, {
    type: typeChoice,
    ...fieldsOf(place.at("type").value),
  });
  return element(
    "div",
    { class: "action", role: "group", tabindex: -1, "data-pointer": place.pointer },
    type,
    element("div", { class: "tools" }, tools(place)),
    grid(Object.values(fields)),
  );
}

export const actions = only(Array.isArray, (place) => {
  const adder = ([type, name]) =>
    button(`+ ${name}`, () => {
      const index = place.value?.length ?? 0;
      place.splice(index, 0, { type });
      focusOn(place.at(index), `input:not([placeholder=${CSS.escape(OPTIONAL)}])`);
    });
  return element(
    "div",
    { tabindex: -1, "data-pointer": place.pointer },
    items(place, action),
    element("div", { class: "adders" }, Object.entries(NAMES).map(adder)),
  );
});
