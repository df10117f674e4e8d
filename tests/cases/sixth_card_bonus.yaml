- name: a straight made with the sixth card
  ruleset: &house
    extends: classic
    bonus_pay_table: {straight: 25, flush: 50, full_house: 100, four_of_a_kind: 300, straight_flush: 500, royal_flush: 1000}
    sixth_card_bonus_pay_table: {straight: 7, flush: 15, full_house: 30, four_of_a_kind: 100, straight_flush: 150, royal_flush: 300}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: 4s 5h 6d 7c Qs, play: buy_sixth 8h; bet}
  net: [84.00]
  staked: [42.00]

- name: a dealt straight keeps its own odds
  ruleset: *house
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: 4s 5s 6d 7s 8s, play: buy_sixth Qs; bet}
  net: [220.00]
  staked: [42.00]

- name: a bonus on the dealer where none is offered
  ruleset: *house
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, dealer_bonus: 1, cards: Qs Qh Qc 7c 2s, play: bet}
  refused: [bonus_not_offered /boxes/0/dealer_bonus]

- name: a bonus over the table's limit
  ruleset: *house
  table: {max_bonus: 5}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 5.01, cards: Qs Qh Qc 7c 2s, play: bet}
  refused: [bonus_out_of_limits /boxes/0/bonus]

- name: the line names the table that paid it
  ruleset: *house
  boxes:
    - {ante: 10, bonus: 2, cards: Ks Js 8s 7s 2h, play: buy_sixth 4s; fold}
  net: [10.00]
  rules: [fold, sixth_card_bonus_pay_table, sixth_card_fee]

- name: six cards just below the table lose
  ruleset: *house
  boxes:
    - {ante: 10, bonus: 2, cards: Qs Qh 8c 7c 2s, play: buy_sixth Qc; fold}
  net: [-22.00]

- name: an exchange wins no such bonus, and needs no draw
  ruleset: *house
  boxes:
    - {ante: 10, bonus: 2, cards: 4s 5h 6d 7c Qs, play: exchange Qs for 8h; fold}
    - {ante: 10, bonus: 2, cards: 4h 5d 6c 7s Qh, play: "exchange Qh for ??; fold"}
  net: [-22.00, -22.00]

- name: the sixth card is needed when it decides
  ruleset: *house
  boxes:
    - {ante: 10, bonus: 2, cards: 4s 5h 6d 7c Qs, play: "buy_sixth ??; fold"}
  refused: [card_needed /boxes/0/actions/0/card]

- name: the sixth card is not needed once the five have won
  ruleset: *house
  boxes:
    - {ante: 10, bonus: 2, cards: 4s 5h 6d 7c 8s, play: "buy_sixth ??; fold"}
  net: [30.00]

- name: the sixth card is not needed where the house has no table for it
  ruleset: bonus-house
  boxes:
    - {ante: 10, bonus: 2, cards: 4s 5h 6d 7c Qs, play: "buy_sixth ??; fold"}
  net: [-22.00]

- name: a fold loses this bonus too where the house says so
  ruleset: {extends: bonus-house, bonus_on_fold: lost, sixth_card_bonus_pay_table: {royal_flush: 300}}
  boxes:
    - {ante: 10, bonus: 2, cards: As Ks Qs Js 2h, play: buy_sixth Ts; fold}
    - {ante: 10, bonus: 2, cards: Ah Kh Qh Jh 2s, play: "buy_sixth ??; fold"}
  net: [-22.00, -22.00]

- name: a small bonus on the five dealt shuts out a large one on six
  ruleset: {extends: lunar-poker, sixth_card_bonus_pay_table: {royal_flush: 300}}
  boxes:
    - {ante: 10, bonus: 2, cards: As Ks Qs Js 2h, play: buy_sixth Ts; fold}
  net: [-10.00]

- name: the further categories are not sought among six cards
  ruleset: {extends: lunar-poker, sixth_card_bonus_pay_table: {royal_flush: 300}}
  boxes:
    - {ante: 10, bonus: 2, cards: As Kh 8s 7s 2h, play: buy_sixth Qd; fold}
  net: [-22.00]

- name: this bonus is outside a cap that leaves the bonus out
  ruleset: {extends: bonus-house, sixth_card_bonus_pay_table: {royal_flush: 300}}
  table: {max_payout: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: As Ks Qs Js 2h, play: buy_sixth Ts; bet}
  net: [690.00]

- name: five cards never win from the table for six
  ruleset: {extends: classic, bonus_pay_table: {royal_flush: 900}, sixth_card_bonus_pay_table: {straight_flush: 150, royal_flush: 300}}
  boxes:
    - {ante: 10, bonus: 2, cards: 4d 5d 6d 7d 8d, play: fold}
  net: [-12.00]

- name: the five dealt are asked for before the sixth
  ruleset: *house
  boxes:
    - {ante: 10, bonus: 2, cards: "4s 5h 6d 7c ??", play: "buy_sixth ??; fold"}
  refused: [card_needed /boxes/0/cards/4]
