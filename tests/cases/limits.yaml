- name: an ante at the table's minimum and one at its maximum
  table: {min_ante: 5, max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 5, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 100, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-5.00, -100.00]

- name: an ante the smallest amount below the minimum
  table: {min_ante: 5}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 4.99999999, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [ante_out_of_limits /boxes/0/ante]
  says: 4.99999999 on box 1 is below the table's minimum of 5.00

- name: a table with one ante only
  table: {min_ante: 10, max_ante: 10}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00]

- name: a stated bet of two antes
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet 20}
  net: [60.00]

- name: a stated bet a cent short
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet 19.99}
  refused: [wrong_bet_amount /boxes/0/actions/0/amount]
  says: bets 19.99, but the bet is two antes

- name: four boxes under classic, whatever their numbers
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {box: 8, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 2, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 6, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 4, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00, -10.00, -10.00, -10.00]

- name: five boxes under classic
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [too_many_boxes /boxes]
  says: 5 boxes are in play, and this house allows 4

- name: six boxes for one player under alternate
  ruleset: alternate
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00, -10.00, -10.00, -10.00, -10.00, -10.00]

- name: seven boxes under alternate
  ruleset: alternate
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [too_many_boxes /boxes]

- name: two open and two blind boxes for one player
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, blind: true, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, blind: true, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00, -10.00, -10.00, -10.00]

- name: three blind boxes for one player
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: O, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, blind: true, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, blind: true, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, blind: true, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [too_many_blind_boxes /boxes/3]
  says: 3 blind boxes (2, 3, 4), and this house allows 2

- name: a repeated box does not count twice against its player
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 1, ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [duplicate_box /boxes/2/box]

- name: the smallest ante
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 0.00000001, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [0.00000006]

- name: the largest amounts at the largest odds
  ruleset: {extends: classic, pay_table: {royal_flush: 1000000, straight_flush: 1000000}, bonus_pay_table: {royal_flush: 1000000}}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 999999999999999.99999999, bonus: 999999999999999.99999999, cards: As Ks Qs Js Ts, play: buy_sixth 9s; bet}
  net: [4999998999999999999999.95000001]

- name: bonuses at the table's minimum and maximum, each limited by itself
  ruleset: lunar-poker
  table: {min_bonus: 1, max_bonus: 5}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 1, dealer_bonus: 1, cards: 8s 8h 4c 5d Ts, play: fold}
    - {ante: 10, bonus: 5, dealer_bonus: 5, cards: Js 8d 7c 4d 3s, play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-12.00, -20.00, -10.00]

- name: bonuses a cent outside the limits
  ruleset: lunar-poker
  table: {min_bonus: 1, max_bonus: 5}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 0.99, dealer_bonus: 5.01, cards: 8s 8h 4c 5d Ts, play: fold}
    - {ante: 10, bonus: 5.01, dealer_bonus: 0.99, cards: Js 8d 7c 4d 3s, play: fold}
  refused:
    - bonus_out_of_limits /boxes/0/bonus
    - bonus_out_of_limits /boxes/0/dealer_bonus
    - bonus_out_of_limits /boxes/1/bonus
    - bonus_out_of_limits /boxes/1/dealer_bonus

- name: a bonus that is not offered has no limit to break
  table: {max_bonus: 5}
  boxes:
    - {ante: 10, bonus: 6, cards: Qs Qh Qc 7c 2s, play: fold}
  refused: [bonus_not_offered /boxes/0/bonus]

- name: a bonus of zero is none
  table: {min_ante: 0, min_bonus: 1}
  boxes:
    - {ante: 10, bonus: 0, dealer_bonus: 0, cards: "?? ?? ?? ?? ??", play: fold, ruling: ""}
  net: [-10.00]
  rules: [fold]
