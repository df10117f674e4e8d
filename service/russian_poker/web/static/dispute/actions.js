// What a player did, in order. Any action may go anywhere: the service judges the order.

import { cardsIn } from "./cards.js";
import { button, element } from "./dom.js";
import { OPTIONAL, amount, cards, select } from "./fields.js";
import { items, members, only } from "./groups.js";
import { tell } from "./notice.js";
import { grid, removeButton } from "./panels.js";
import { beginAt, focusOn, partAt } from "./parts.js";
import { round } from "./place.js";
import { shown } from "./typing.js";
import { say, sayAs } from "./words.js";

// `first` gives the field to fill in as soon as the action is added.
const ACTIONS = {
  buy_sixth: {
    first: (action) => action.at("card"),
    name: sayAs("an action", "Sixth card"),
    fields: { card: cards(say("Card bought"), { size: 1 }) },
  },
  exchange: {
    first: (action) => action.at("discard"),
    name: sayAs("an action", "Exchange"),
    fields: {
      discard: cards(sayAs("a field of cards", "Discarded"), {
        from: heldBefore,
        next: (place) => place.parent.at("draw"),
      }),
      draw: cards(sayAs("a field of cards", "Drawn"), {
        placeholder: say("?? if not seen"),
        sizeAt: (place) => cardsIn(place.parent.at("discard").value).length || undefined,
      }),
    },
  },
  bet: {
    name: sayAs("an action", "Bet"),
    fields: { amount: amount(say("Amount bet"), { placeholder: OPTIONAL, rare: true }) },
  },
  fold: { name: sayAs("an action", "Fold"), fields: {} },
  insure: {
    first: (action) => action.at("amount"),
    name: sayAs("an action", "Insure"),
    fields: { amount: amount(sayAs("a field", "Insurance")) },
  },
  buy_game: {
    first: () => round.at("dealer").at("draws"),
    name: sayAs("an action", "Buy a game"),
    fields: {},
  },
};
const REMOVAL = {
  name: say("Remove this action"),
  done: say("The action is removed. Undo brings it back."),
};
const NAMES = Object.fromEntries(Object.entries(ACTIONS).map(([type, { name }]) => [type, name]));

function kindOf(type) {
  const word = shown(type).trim().toLowerCase();
  return Object.hasOwn(ACTIONS, word) ? ACTIONS[word] : undefined;
}

export const actionNames = (place) =>
  [place.value ?? []].flat().map((action) => kindOf(action?.type)?.name);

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

// What each action was under the types that it had before.
const earlierForms = new WeakMap();

const setAside = (action) =>
  say("What was entered for “{action}” is set aside. Choose it again to bring that back.", {
    action,
  });

// Insurance is no bet, so values stay with their type, and come back with it. Only a type that
// was misspelt in a file leaves its values to the one that mends it.
function retype({ parent: action }, type) {
  const { type: was, ...values } = action.value;
  const kind = kindOf(was);
  const earlier = new Map(earlierForms.get(action.value)).set(kind, action.value);
  const retyped = { ...(kind ? earlier.get(kindOf(type)) : values), type };
  earlierForms.set(retyped, earlier);
  action.set(retyped);
  if (kind && Object.keys(values).length) tell(setAside(kind.name));
}

function typeChoice(place) {
  const made = select(place, NAMES, retype);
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
    ...kindOf(place.at("type").value)?.fields,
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
  const adder = ([type, { name, first }]) =>
    button(`+ ${name}`, (event) => {
      const added = place.at(place.value?.length ?? 0);
      place.splice(added.key, 0, { type });
      partAt(added.pointer).focus();
      if (first) beginAt(first(added), event);
    });
  return element(
    "div",
    { tabindex: -1, "data-pointer": place.pointer },
    items(place, action),
    element("div", { class: "adders" }, Object.entries(ACTIONS).map(adder)),
  );
});
