- name: five pictures beat their full house
  ruleset: &house
    extends: classic
    no_game_pay_table: {straight: 4, flush: 4, full_house: 4, four_of_a_kind: 4, straight_flush: 4, royal_flush: 4}
    instant_pay_table: {straight_flush: 250, royal_flush: 1000}
    bonus_pay_table: {three_of_a_kind: 8, straight: 30, flush: 60, full_house: 100, four_of_a_kind: 200, straight_flush: 60, royal_flush: 60, five_pictures: 150, ace_king_queen: 5, one_colour: 2}
    dealer_bonus_offered: true
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 1, cards: Ks Kh Kd Qs Qh, play: fold}
  net: [140.00]
  staked: [11.00]

- name: ace-king-queen in one colour is paid once
  ruleset: *house
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 1, cards: Ah Kd Qh 7d 7h, play: fold}
  net: [-5.00]
  staked: [11.00]

- name: a bonus on the dealer is paid to a folded box
  ruleset: *house
  dealer: Kc Ks Kh 4d 3d
  boxes:
    - {ante: 10, dealer_bonus: 5, cards: 8s 8h 4c 5d Ts, play: fold}
  net: [30.00]
  staked: [15.00]

- name: a bonus on the dealer ignores a bought game
  ruleset: *house
  dealer: Ah Jc 9c 5s 3c
  draws: 9s
  boxes:
    - {ante: 10, dealer_bonus: 5, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [45.00]
  staked: [45.00]

- name: five pictures, and a ten or an ace among them
  ruleset: lunar-poker
  boxes:
    - {ante: 10, bonus: 1, cards: Ks Kh Qs Qh Js, play: fold}
    - {ante: 10, bonus: 1, cards: Kd Kc Jh Jd Ts, play: fold}
    - {ante: 10, bonus: 1, cards: Qd Qc Jc As Ah, play: fold}
  net: [140.00, -11.00, -11.00]

- name: four of a kind among five pictures is paid the higher odds
  ruleset: lunar-poker
  boxes:
    - {ante: 10, bonus: 1, cards: Ks Kh Kd Kc Js, play: fold}
  net: [190.00]

- name: ace-king-queen needs all three, and gives way to three of a kind and a straight
  ruleset: lunar-poker
  boxes:
    - {ante: 10, bonus: 1, cards: As Kh Qs 7d 2c, play: fold}
    - {ante: 10, bonus: 1, cards: Ah Ks Js 7h 2d, play: fold}
    - {ante: 10, bonus: 1, cards: Ad Kd Qh Qd Qc, play: fold}
    - {ante: 10, bonus: 1, cards: Ac Kc Jh Td 9s, play: fold}
  net: [-5.00, -11.00, -2.00, -11.00]

- name: all red, all black, and four of one colour
  ruleset: lunar-poker
  boxes:
    - {ante: 10, bonus: 1, cards: 2h 5d 7h 9d Jh, play: fold}
    - {ante: 10, bonus: 1, cards: 2s 5c 7s 9c 9s, play: fold}
    - {ante: 10, bonus: 1, cards: 3h 4d 8h Td Js, play: fold}
    - {ante: 10, bonus: 1, cards: 3s 4h 8s Th Jc, play: fold}
  net: [-8.00, -8.00, -11.00, -11.00]

- name: a straight in one colour, from the ace to the ace
  ruleset: &colour {extends: classic, bonus_pay_table: {one_colour_straight: 40, royal_flush: 30}}
  boxes:
    - {ante: 10, bonus: 1, cards: Ah 2d 3h 4d 5h, play: fold}
    - {ante: 10, bonus: 1, cards: As Ks Qs Js Ts, play: fold}
    - {ante: 10, bonus: 1, cards: 5c 6c 7c 8c 9c, play: fold}
    - {ante: 10, bonus: 1, cards: 6h 7d 8h 9d Tc, play: fold}
  net: [30.00, 30.00, 30.00, -11.00]

- name: a flush, a pair within five ranks and a run round the corner are no straights
  ruleset: *colour
  boxes:
    - {ante: 10, bonus: 1, cards: 2s 3s 4s 5s 7s, play: fold}
    - {ante: 10, bonus: 1, cards: 5h 6d 6h 8d 9h, play: fold}
    - {ante: 10, bonus: 1, cards: Qh Kd Ah 2d 3h, play: fold}
  net: [-11.00, -11.00, -11.00]

- name: a table may list a further category alone
  ruleset: {extends: classic, bonus_pay_table: {one_colour: 2}}
  boxes:
    - {ante: 10, bonus: 1, cards: 2s 3s 4s 5s 7s, play: fold}
    - {ante: 10, bonus: 1, cards: Qs Qh Qc Qd 7c, play: fold}
  net: [-8.00, -11.00]

- name: the two bonuses are settled apart, the box's first
  ruleset: lunar-poker
  dealer: Kc Ks Kh 4d 3d
  boxes:
    - {ante: 10, bonus: 2, dealer_bonus: 5, cards: 8s 8h 4c 5d Ts, play: buy_sixth 2d; bet}
  net: [-2.00]
  lines:
    - ante lost 10.00 -10.00 lose
    - bonus lost 2.00 -2.00 bonus_pay_table
    - dealer_bonus won 5.00 40.00 bonus_pay_table
    - sixth_card_fee fee 10.00 -10.00 sixth_card_fee
    - bet lost 20.00 -20.00 lose

- name: a house that takes a folded bonus still pays the one on the dealer, on unseen cards
  ruleset: {extends: lunar-poker, bonus_on_fold: lost}
  dealer: Kc Ks Kh 4d 3d
  boxes:
    - {ante: 10, bonus: 2, dealer_bonus: 5, cards: "?? ?? ?? ?? ??", play: fold}
  net: [28.00]

- name: a bonus on the dealer wins on a hand that does not qualify
  ruleset: lunar-poker
  dealer: Ah Jd 9h 5d 3h
  draws: 9s
  boxes:
    - {ante: 10, dealer_bonus: 5, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [60.00]

- name: a bonus on the dealer needs all five cards, although the box folded
  ruleset: lunar-poker
  dealer: "Kc Ks Kh 4d ??"
  boxes:
    - {ante: 10, dealer_bonus: 5, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [card_needed /dealer/cards/4]

- name: a bonus on the dealer that is not offered needs no dealer
  ruleset: bonus-house
  boxes:
    - {ante: 10, dealer_bonus: 5, cards: "?? ?? ?? ?? ??", play: fold}
  refused: [bonus_not_offered /boxes/0/dealer_bonus]

- name: the cap covers both bonuses or neither
  ruleset: {extends: lunar-poker}
  table: {max_payout: 50}
  dealer: 4c 4s 4h Kd 3d
  boxes:
    - {ante: 10, bonus: 2, dealer_bonus: 5, cards: Qs Qh Qc 7c 2s, play: bet}
  option: cap_covers_bonus
  gives:
    - {value: true, net: [50.00]}
    - {value: false, net: [106.00]}

- name: Lunar Poker has no blind box, no insurance and no exchange of one card
  ruleset: lunar-poker
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 10}
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: exchange Ts for 2d; fold}
  refused:
    - too_many_blind_boxes /boxes/0
    - action_not_offered /boxes/1/actions/1
    - invalid_exchange /boxes/2/actions/0/discard

- name: Lunar Poker lets the same rank stand in a bought game
  ruleset: lunar-poker
  dealer: Ah Jd 9c 5s 3h
  draws: As
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [-10.00]

- name: ace-king-queen with no other rank
  ruleset: lunar-poker
  boxes:
    - {ante: 10, bonus: 1, cards: As Ah Ks Kd Qc, play: fold}
  net: [-5.00]
