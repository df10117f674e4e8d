- name: a bonus is paid on the deal although the box loses
  ruleset: {extends: classic, bonus_pay_table: {three_of_a_kind: 25, straight: 40, flush: 50, full_house: 70, four_of_a_kind: 200, straight_flush: 500, royal_flush: 1000}}
  dealer: Kd Td 8d 6d 3d
  boxes:
    - {ante: 10, bonus: 2, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [20.00]

- name: a bonus ignores the sixth card
  ruleset: {extends: classic, bonus_pay_table: {three_of_a_kind: 25, straight: 40, flush: 50, full_house: 70, four_of_a_kind: 200, straight_flush: 500, royal_flush: 1000}}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: Qs Qh 8c 7c 4s, play: buy_sixth Qc; bet}
  net: [48.00]

- name: a bonus where none is offered
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 1, cards: Qs Qh Qc 7c 2s, play: bet}
  refused: [bonus_not_offered /boxes/0/bonus]

- name: a bonus needs the cards first dealt
  ruleset: {extends: classic, bonus_pay_table: {flush: 50, full_house: 70, four_of_a_kind: 200, straight_flush: 500, royal_flush: 1000}}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: "Qs ?? Qc 7c 2s", play: fold}
  refused: [card_needed /boxes/0/cards/1]

- name: a bonus lost by folding needs no cards
  ruleset: {extends: classic, bonus_on_fold: lost, bonus_pay_table: {flush: 50, full_house: 70, four_of_a_kind: 200, straight_flush: 500, royal_flush: 1000}}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-12.00]
  rules: [fold, bonus_on_fold]

- name: a bonus that is not offered needs no cards
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [bonus_not_offered /boxes/0/bonus]

- name: a bonus is paid on cards that were then exchanged
  ruleset: {extends: classic, bonus_pay_table: {flush: 50, full_house: 70, four_of_a_kind: 200, straight_flush: 500, royal_flush: 1000}}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, bonus: 2, cards: Ks Js 8s 7s 4s, play: "exchange 4s for ??; bet"}
  net: [100.00]
  rules: [no_game, bonus_pay_table, exchange_fees, no_game]

- name: a bonus on five of one card is only a duplicate
  ruleset: {extends: classic, bonus_pay_table: {flush: 50, full_house: 70, four_of_a_kind: 200, straight_flush: 500, royal_flush: 1000}}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: Ks Ks Js 7s 4s, play: fold}
  refused: [duplicate_card /boxes/0/cards/1]

- name: a box with no bonus need not show its cards
  ruleset: bonus-house
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00]

- name: a bonus below its table is lost
  ruleset: bonus-house
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: Qs Qh 7d 7c 2s, play: bet}
  net: [38.00]
  rules: [ante_on_win, bonus_pay_table, pay_table]

- name: the cap says when it leaves the bonus out
  ruleset: bonus-house
  table: {max_payout: 50}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [100.00]
  says: Winnings of 60.00, not counting the bonus, are above

- name: a bonus needs a card that was exchanged unseen
  ruleset: bonus-house
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: "Qs Qh 7c 4s ??", play: "exchange ?? for Qc; bet"}
  refused: [card_needed /boxes/0/cards/4]

- name: winnings exactly at a cap that leaves the bonus out are whole
  ruleset: bonus-house
  table: {max_payout: 60}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [110.00]
  rules: [ante_on_win, bonus_pay_table, pay_table]
