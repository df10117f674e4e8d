// Cards as the deck draws them. The service reads each field itself, and refuses what is no card.

import { shown } from "./typing.js";
import { say } from "./words.js";

export const UNSEEN = "??";
export const RANKS = [..."AKQJT98765432"];
export const SUITS = {
  s: { style: "spades", signs: "♠♤", name: (rank) => say("{rank} of spades", { rank }) },
  h: { style: "hearts", signs: "♥♡", name: (rank) => say("{rank} of hearts", { rank }) },
  d: { style: "diamonds", signs: "♦♢", name: (rank) => say("{rank} of diamonds", { rank }) },
  c: { style: "clubs", signs: "♣♧", name: (rank) => say("{rank} of clubs", { rank }) },
};

const CARD = /\?\?|(10|[2-9TJQKA])([shdc♠-♧])[\uFE0E\uFE0F]?/gi;

function spelt([unseen, rank, sign]) {
  if (!rank) return unseen;
  const isSuit = (suit) => (suit + SUITS[suit].signs).includes(sign.toLowerCase());
  return rank.toUpperCase().replace("10", "T") + Object.keys(SUITS).find(isSuit);
}

export const cardsText = (value) => [value ?? []].flat().map(shown).join(" ");

// A word that is not wholly cards is kept as it is, so that picking a card loses no typing.
export function cardsIn(value) {
  const words = cardsText(value).split(/[\s,]+/);
  return words.flatMap((word) =>
    word.replace(CARD, "") ? word : [...word.matchAll(CARD)].map(spelt),
  );
}

// How a card looks and is read out. Any other word stands for itself.
export function faceOf(card) {
  const suit = card.length === 2 && RANKS.includes(card[0]) && SUITS[card[1]];
  if (!suit) return { text: card, name: card };
  const rank = card[0].replace("T", "10");
  const text = `${rank}${suit.signs[0]}\uFE0E`; // The last mark keeps a phone from drawing an emoji.
  return { text, name: suit.name(rank), style: suit.style };
}
