// The form: which fields an action, a box and a round have, and how they are laid out. It knows
// none of the game's rules. Any action may go anywhere, and the service checks the order.

import { rulesSheetUrl } from "./api.js";
import { button, byId, element, showNotice } from "./browser.js";
import { UNSEEN, cardDisplay, parseCards } from "./cards.js";
import { draft, emptyBox, roundPlace } from "./draft.js";
import {
  HOUSE_RULE,
  LABEL,
  OPTIONAL,
  addKeyValue,
  amountField,
  capField,
  cardsField,
  checkboxField,
  drawList,
  drawMembers,
  group,
  ifType,
  integerField,
  keyValueField,
  select,
  selectField,
  signedAmountField,
  textField,
} from "./fields.js";
import {
  amountText,
  boxNumber,
  capText,
  parseJsonOrText,
  parseText,
  toKeyword,
  toText,
} from "./formats.js";
import { say, sayAs, sayCount } from "./i18n.js";
import { isObject } from "./json.js";
import {
  advanceAfterClick,
  advanceTo,
  collapse,
  collapsiblePanel,
  elementAt,
  expandAll,
  focusOn,
  grid,
  keepingFocus,
  panel,
  removeButton,
} from "./layout.js";
import { RULINGS, rulingFields } from "./rulings.js";

// Shorthands for the options of fields.
const rare = true;
const wide = true;

// --- Actions

// `firstField` returns the place to fill in as soon as the action is added.
const ACTION_TYPES = {
  buy_sixth: {
    firstField: (action) => action.at("card"),
    name: sayAs("an action", "Sixth card"),
    fields: { card: cardsField(say("Card bought"), { size: 1 }) },
  },
  exchange: {
    firstField: (action) => action.at("discard"),
    name: sayAs("an action", "Exchange"),
    fields: {
      discard: cardsField(sayAs("a field of cards", "Discarded"), {
        from: heldBefore,
        next: (place) => place.parent.at("draw"),
      }),
      draw: cardsField(sayAs("a field of cards", "Drawn"), {
        placeholder: say("?? if not seen"),
        sizeAt: (place) => parseCards(place.parent.at("discard").value).length || undefined,
      }),
    },
  },
  bet: {
    name: sayAs("an action", "Bet"),
    fields: { amount: amountField(say("Amount bet"), { placeholder: OPTIONAL, rare }) },
  },
  fold: { name: sayAs("an action", "Fold"), fields: {} },
  insure: {
    firstField: (action) => action.at("amount"),
    name: sayAs("an action", "Insure"),
    fields: { amount: amountField(sayAs("a field", "Insurance")) },
  },
  buy_game: {
    firstField: () => roundPlace.at("dealer").at("draws"),
    name: sayAs("an action", "Buy a game"),
    fields: {},
  },
};
const ACTION_REMOVAL = {
  name: say("Remove this action"),
  done: say("The action is removed. Undo brings it back."),
};
const ACTION_NAMES = Object.fromEntries(
  Object.entries(ACTION_TYPES).map(([type, { name }]) => [type, name]),
);

function kindOf(type) {
  const word = toKeyword(type);
  return Object.hasOwn(ACTION_TYPES, word) ? ACTION_TYPES[word] : undefined;
}

const actionNames = (place) =>
  [place.value ?? []].flat().map((action) => kindOf(action?.type)?.name);

// Returns the cards that the box holds before this discard, according to the record.
function heldBefore(discard) {
  const list = discard.parent.parent;
  let held = parseCards(list.parent.at("cards").value);
  for (const action of list.value.slice(0, discard.parent.key)) {
    const gone = parseCards(action?.discard);
    held = [
      ...held.filter((card) => !gone.includes(card)),
      ...parseCards(action?.card),
      ...parseCards(action?.draw),
    ];
  }
  return held;
}

// Maps an action to the values that it had under each earlier type.
const earlierValues = new WeakMap();

const setAsideNotice = (action) =>
  say("What was entered for “{action}” is set aside. Choose it again to bring that back.", {
    action,
  });

// Changes an action's type. Values stay with the type that they were entered for, so that an
// insurance never becomes a bet, and come back with it. Only a type that was misspelt in a file
// passes its values on.
function changeType({ parent: action }, type) {
  const { type: was, ...values } = action.value;
  const kind = kindOf(was);
  const earlier = new Map(earlierValues.get(action.value)).set(kind, action.value);
  const retyped = { ...(kind ? earlier.get(kindOf(type)) : values), type };
  earlierValues.set(retyped, earlier);
  action.set(retyped);
  if (kind && Object.keys(values).length) showNotice(setAsideNotice(kind.name));
}

function typeChoice(place) {
  const node = select(place, ACTION_NAMES, { onChoice: changeType });
  node.setAttribute("aria-label", say("Action {number}", { number: place.parent.key + 1 }));
  return node;
}

const toolButton = (sign, name, onPress, attributes) =>
  button(sign, onPress, { class: "quiet", "aria-label": name, title: name, ...attributes });

function moveButton(place, sign, name, to) {
  const { key: from, parent: list } = place;
  const move = () => {
    list.set(list.value.with(from, list.value[to]).with(to, list.value[from]));
    focusOn(list.at(to), `[name=${sign}]:enabled`);
  };
  return toolButton(sign, name, move, { name: sign, disabled: !(to in list.value) });
}

function toolButtons(place) {
  const { key: index, parent: list } = place;
  const number = index + 1;
  const insert = () => {
    list.splice(index, 0, {});
    focusOn(place, "select");
  };
  return [
    toolButton("+", say("Insert before action {number}", { number }), insert),
    moveButton(place, "↑", say("Move action {number} up", { number }), index - 1),
    moveButton(place, "↓", say("Move action {number} down", { number }), index + 1),
    removeButton(ACTION_REMOVAL, list, () => place.remove()),
  ];
}

function drawAction(place) {
  const { type, ...fields } = drawMembers(place, {
    type: typeChoice,
    ...kindOf(place.at("type").value)?.fields,
  });
  return element(
    "div",
    { class: "action", role: "group", tabindex: -1, "data-pointer": place.pointer },
    type,
    element("div", { class: "tools" }, toolButtons(place)),
    grid(Object.values(fields)),
  );
}

const drawActions = ifType(Array.isArray, (place) => {
  const addButton = ([type, { name, firstField }]) =>
    button(`+ ${name}`, (event) => {
      const added = place.at(place.value?.length ?? 0);
      place.splice(added.key, 0, { type });
      elementAt(added.pointer).focus();
      if (firstField) advanceAfterClick(firstField(added), event);
    });
  return drawList(place, drawAction, Object.entries(ACTION_TYPES).map(addButton));
});

// --- Boxes

const MUCKED = Array(5).fill(UNSEEN).join(" ");

const BOX_FIELDS = {
  cards: cardsField(say("Five cards dealt"), {
    size: 5,
    wide: true,
    placeholder: say("?? for a card not seen"),
    next: (place) => place.parent.at("ante"),
  }),
  ante: amountField(sayAs("a field", "Ante")),
  bonus: amountField(sayAs("a field", "Bonus")),
  player: textField(sayAs("a field", "Player")),
  actions: drawActions,
  recorded: group({
    net: signedAmountField(sayAs("a field", "Net"), { hint: say("gain, or minus the loss") }),
    total_return: amountField(sayAs("a field", "Total return"), {
      hint: say("winnings and stakes"),
    }),
    payout: amountField(sayAs("a field", "Payout"), { hint: say("winnings only") }),
  }),
  box: integerField(say("Box number"), { rare, isInTitle: true }),
  dealer_bonus: amountField(sayAs("a field", "Dealer's bonus"), { rare, placeholder: OPTIONAL }),
  blind: ifType(
    (value) => typeof value === "boolean",
    checkboxField(say("Played blind"), { rare }),
  ),
  ...rulingFields(Object.keys(RULINGS)),
};

const BOX_REMOVAL = {
  name: say("Remove this box"),
  done: say("The box is removed. Undo brings it back."),
};

const PAID = {
  net: (amount) => say("net {amount}", { amount }),
  total_return: (amount) => say("total return {amount}", { amount }),
  payout: (amount) => say("payout {amount}", { amount }),
};

// Returns the one-line summary that a collapsed box shows.
function preview(place) {
  const face = ({ text, style }) => element("b", { class: style }, text);
  const fact = ({ value }, describe) => value && describe(amountText(value));
  const facts = [
    toText(place.at("player").value),
    fact(place.at("ante"), (amount) => say("ante {amount}", { amount })),
    ...actionNames(place.at("actions")),
    ...Object.entries(PAID).map(([key, describe]) => fact(place.at("recorded").at(key), describe)),
  ];
  return [
    ...parseCards(place.at("cards").value).map(cardDisplay).map(face),
    element("small", {}, facts.filter(Boolean).join(" · ")),
  ];
}

function drawBox(place) {
  const fields = drawMembers(place, BOX_FIELDS);
  const { cards, ante, bonus, player, actions, recorded, ...others } = fields;
  const title = () => `${say("Box {number}", { number: toText(place.at("box").value) })}`.trim();
  const remove = () => {
    expandAll(); // The boxes after it are about to change places.
    place.remove();
  };
  const node = collapsiblePanel(
    place,
    { title: title(), more: say("More: number, blind, dealer's bonus, ruling") },
    () => preview(place),
    removeButton(BOX_REMOVAL, place.parent, remove, sayAs("a button", "Remove")),
    element("div", { class: "thirds" }, grid(cards, ante, bonus, player)),
    element("h3", {}, say("What the player did, in order")),
    actions,
    element("h3", {}, say("What the table paid: give one")),
    element("div", { class: "thirds paid" }, grid(recorded)),
    grid(Object.values(others)),
  );
  others.box.oninput = () => (node.ariaLabel = node.querySelector("h2").textContent = title());
  return node;
}

// Adds a box and returns its place. Earlier boxes collapse, to keep the form about one screen tall.
function addBox(list, content) {
  const given = list.value ?? [];
  const highest = Math.max(0, ...given.map((box) => boxNumber(box) || 0));
  given.forEach((_, index) => collapse(list.at(index)));
  list.splice(given.length, 0, { ...emptyBox(highest + 1), ...content });
  return list.at(given.length);
}

// Adds a box that folded with its cards unseen, or reuses the last if it has no cards or actions.
function addMuckedFold(list) {
  const mucked = { cards: MUCKED, actions: [{ type: "fold" }] };
  const last = list.at(list.value?.length - 1);
  const isFree = isObject(last.value) && !last.value.cards && !last.value.actions?.length;
  if (isFree) last.set({ ...last.value, ...mucked });
  advanceTo((isFree ? last : addBox(list, mucked)).at("ante"));
}

const drawBoxes = ifType(Array.isArray, (place) =>
  drawList(place, drawBox, [
    button(say("+ Add a box"), (event) => advanceAfterClick(addBox(place).at("cards"), event)),
    button(say("+ Mucked fold"), () => addMuckedFold(place)),
  ]),
);

// --- The round

let rulesets = {};

const labelField = (place) => keyValueField(place, LABEL, parseText);
const houseRuleField = (place) =>
  keyValueField(place, HOUSE_RULE, parseJsonOrText, removeHouseRule);
const rareButton = (name, onPress) => button(name, onPress, { class: "rare" });

// Returns the name of the round's ruleset, and how many house rules change it.
function rulesInUse() {
  const { value } = roundPlace.at("ruleset");
  if (!isObject(value)) return { name: toText(value), count: 0 };
  const { extends: base, name: _name, description: _description, ...rules } = value;
  return { name: toText(base ?? ""), count: Object.keys(rules).length };
}

function rulesText({ name, count }) {
  if (!name || !count) return name;
  return `${name} + ${sayCount("{count} house rule", "{count} house rules", count)}`;
}

// Draws the ruleset: a name, or an object that `extends` a name with house rules. House rules can
// override the whole of a ruleset, so they are a choice of their own, which any other replaces.
function rulesetField(place) {
  const label = sayAs("a field", "Ruleset");
  if (!isObject(place.value)) return selectField(label, rulesets)(place);
  const rules = rulesInUse();
  const shownAs = rules.count ? rulesText(rules) : undefined;
  const onChoice = (base, name) => {
    if (!shownAs) return base.set(name);
    place.set(name);
    focusOn(place, "select");
    showNotice(say("The house rules are removed. Undo brings them back."));
  };
  const base = selectField(label, rulesets, { onChoice, shownAs, wide });
  return group({ extends: base }, houseRuleField)(place);
}

// Removes a house rule. Without its last one, a ruleset is its plain name again.
function removeHouseRule(place) {
  const { [place.key]: _, ...rest } = place.parent.value;
  const isBare = Object.keys(rest).every((key) => key === "extends");
  place.parent.set(isBare ? rest.extends : rest);
}

function addHouseRule() {
  const place = roundPlace.at("ruleset");
  addKeyValue(place, isObject(place.value) ? place.value : { extends: place.value });
}

// Returns a link to the rules sheet. A ruleset with house rules in the round has no sheet.
function rulesLink() {
  const name = roundPlace.at("ruleset").value;
  if (typeof name !== "string") return undefined;
  return element("a", { href: rulesSheetUrl(name), "data-ruleset": name }, say("Rules sheet"));
}

const ROUND_FIELDS = {
  ruleset: rulesetField,
  table: group({
    max_payout: capField(sayAs("a field", "Maximum payout")),
    min_ante: amountField(say("Lowest ante"), { rare }),
    max_ante: amountField(say("Highest ante"), { rare }),
    min_bonus: amountField(say("Lowest bonus"), { rare }),
    max_bonus: amountField(say("Highest bonus"), { rare }),
  }),
  round_id: textField(sayAs("a field", "Round"), { placeholder: OPTIONAL }),
  currency: textField(sayAs("a field", "Currency"), { rare }),
  labels: group(
    {
      table: textField(say("Table's name"), { rare }),
      dealer: textField(say("Dealer's name"), { rare }),
    },
    labelField,
  ),
  ruleset_digest: textField(say("Ruleset's digest"), { rare, wide }),
  ...rulingFields(["void"]),
  dealer: group({
    cards: cardsField(say("Dealer's five cards"), {
      size: 5,
      wide,
      placeholder: say("such as Ah Jd 10c 5s 3h"),
      next: () => roundPlace.at("boxes").at(0).at("cards"),
    }),
    draws: cardsField(say("Drawn for a bought game"), { rare, wide }),
    replaced: cardsField(sayAs("a field", "Card given up"), {
      size: 1,
      rare,
      wide,
      from: (place) => parseCards(place.parent.at("cards").value),
    }),
  }),
  boxes: drawBoxes,
};

export function drawForm() {
  const { dealer, boxes, ...fields } = drawMembers(roundPlace, ROUND_FIELDS);
  const addButtons = [
    rareButton(say("+ Label"), () => addKeyValue(roundPlace.at("labels"))),
    rareButton(say("+ House rule"), addHouseRule),
  ];
  const dealerHeadings = { title: sayAs("the page", "Dealer"), more: say("More: a bought game") };
  const tableHeadings = {
    title: sayAs("the page", "Table"),
    more: say("More: limits, currency, names, house rules, ruling"),
  };
  const panels = [
    panel(roundPlace.at("dealer"), dealerHeadings, grid(dealer)),
    boxes,
    panel(roundPlace, tableHeadings, rulesLink(), grid(Object.values(fields), addButtons)),
  ];
  keepingFocus(() => byId("round").replaceChildren(...panels));
  showTableInUse();
}

// Shows the table above the Check button, since its panel is usually out of sight.
export function showTableInUse() {
  const cap = capText(roundPlace.at("table").at("max_payout").value);
  const table = [
    rulesText(rulesInUse()) || say("ruleset not chosen"),
    cap ? say("maximum payout {amount}", { amount: cap }) : say("maximum payout not given"),
    toText(roundPlace.at("currency").value),
  ]
    .filter(Boolean)
    .join(" · ");
  byId("table-in-use").classList.toggle("from-file", draft.isFromFile);
  byId("table-in-use").textContent = draft.isFromFile
    ? say("The file's table: {table}", { table })
    : say("Your table: {table}", { table });
}

// Sets the rulesets to choose from. It redraws only that list, as someone may be typing elsewhere.
export function setRulesets(names) {
  rulesets = Object.fromEntries(names.map((name) => [name, name]));
  const [list] = [rulesetField(roundPlace.at("ruleset"))].flat();
  keepingFocus(() => elementAt(list.dataset.pointer).replaceWith(list));
}
