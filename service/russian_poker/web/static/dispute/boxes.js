// The boxes of the form: each with its cards, stakes, actions and payment.

import { actionNames, actions } from "./actions.js";
import { amountText } from "./amounts.js";
import { UNSEEN, cardsIn, faceOf } from "./cards.js";
import { button, element } from "./dom.js";
import { emptyBox } from "./draft.js";
import { OPTIONAL, amount, cards, signedAmount, text, tick, whole } from "./fields.js";
import { group, items, members, only } from "./groups.js";
import { isObject } from "./json.js";
import { fold, foldingPanel, grid, removeButton, unfoldAll } from "./panels.js";
import { beginAt, goOnTo } from "./parts.js";
import { RULINGS, rulingFields } from "./rulings.js";
import { shown } from "./typing.js";
import { say, sayAs } from "./words.js";

const rare = true;
const MUCKED = Array(5).fill(UNSEEN).join(" ");

const BOX = {
  cards: cards(say("Five cards dealt"), {
    size: 5,
    wide: true,
    placeholder: say("?? for a card not seen"),
    next: (place) => place.parent.at("ante"),
  }),
  ante: amount(sayAs("a field", "Ante")),
  bonus: amount(sayAs("a field", "Bonus")),
  player: text(sayAs("a field", "Player")),
  actions,
  recorded: group({
    net: signedAmount(sayAs("a field", "Net"), { hint: say("gain, or minus the loss") }),
    total_return: amount(sayAs("a field", "Total return"), { hint: say("winnings and stakes") }),
    payout: amount(sayAs("a field", "Payout"), { hint: say("winnings only") }),
  }),
  box: whole(say("Box number"), { rare, isInTitle: true }),
  dealer_bonus: amount(sayAs("a field", "Dealer's bonus"), { rare, placeholder: OPTIONAL }),
  blind: only((value) => typeof value === "boolean", tick(say("Played blind"), { rare })),
  ...rulingFields(Object.keys(RULINGS)),
};

const REMOVAL = {
  name: say("Remove this box"),
  done: say("The box is removed. Undo brings it back."),
};

function gist(place) {
  const { player, cards, ante, recorded } = place.value;
  const face = ({ text, style }) => element("b", { class: style }, text);
  const [paid] = isObject(recorded) ? Object.values(recorded) : [];
  const facts = [
    shown(player),
    ante && say("ante {amount}", { amount: amountText(ante) }),
    ...actionNames(place.at("actions")),
    paid && say("paid {amount}", { amount: amountText(paid) }),
  ];
  return [
    ...cardsIn(cards).map(faceOf).map(face),
    element("small", {}, facts.filter(Boolean).join(" · ")),
  ];
}

function box(place) {
  const { cards, ante, bonus, player, actions, recorded, ...others } = members(place, BOX);
  const title = () => `${say("Box {number}", { number: shown(place.at("box").value) })}`.trim();
  const remove = () => {
    unfoldAll(); // The boxes after it are about to change places.
    place.remove();
  };
  const made = foldingPanel(
    place,
    { title: title(), more: say("More: number, blind, dealer's bonus, ruling") },
    () => gist(place),
    removeButton(REMOVAL, place.parent, remove, sayAs("a button", "Remove")),
    element("div", { class: "thirds" }, grid(cards, ante, bonus, player)),
    element("h3", {}, say("What the player did, in order")),
    actions,
    element("h3", {}, say("What the table paid: give one")),
    element("div", { class: "thirds paid" }, grid(recorded)),
    grid(Object.values(others)),
  );
  others.box.oninput = () => (made.ariaLabel = made.querySelector("h2").textContent = title());
  return made;
}

// The earlier boxes are folded, so that the form stays about one screen tall.
function addBox(list, content) {
  const given = list.value ?? [];
  const highest = Math.max(0, ...given.map((box) => Number(shown(box?.box)) || 0));
  given.forEach((_, index) => fold(list.at(index)));
  list.splice(given.length, 0, { ...emptyBox(highest + 1), ...content });
  return list.at(given.length);
}

// The last box is used, if it has neither cards nor actions yet.
function addMuckedFold(list) {
  const mucked = { cards: MUCKED, actions: [{ type: "fold" }] };
  const last = list.at(list.value?.length - 1);
  const isFree = isObject(last.value) && !last.value.cards && !last.value.actions?.length;
  if (isFree) last.set({ ...last.value, ...mucked });
  goOnTo((isFree ? last : addBox(list, mucked)).at("ante"));
}

export const boxes = only(Array.isArray, (place) => {
  const adders = element(
    "div",
    { class: "adders" },
    button(say("+ Add a box"), (event) => beginAt(addBox(place).at("cards"), event)),
    button(say("+ Mucked fold"), () => addMuckedFold(place)),
  );
  return element("div", { tabindex: -1, "data-pointer": place.pointer }, items(place, box), adders);
});
