- name: two boxes
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  option: max_boxes
  gives:
    - {value: 1, refused: [too_many_boxes /boxes]}
    - {value: 2, net: [-10.00, -10.00]}

- name: two open boxes for one player
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, player: P, cards: "?? ?? ?? ?? ??", play: fold}
  option: open_boxes_per_player
  gives:
    - {value: 1, refused: [too_many_open_boxes /boxes/1]}
    - {value: 2, net: [-10.00, -10.00]}

- name: a blind box
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, blind: true, cards: "?? ?? ?? ?? ??", play: fold}
  option: blind_boxes_per_player
  gives:
    - {value: 0, refused: [too_many_blind_boxes /boxes/0]}
    - {value: 1, net: [-10.00]}

- name: a box tries buy_sixth
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: buy_sixth 4d; bet}
  option: offered_actions
  gives:
    - {value: [], refused: [action_not_offered /boxes/0/actions/0]}
    - {value: [buy_sixth], net: [50.00]}

- name: a blind box tries buy_sixth
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: buy_sixth 4d; bet}
  option: blind_actions
  gives:
    - {value: [], refused: [action_not_allowed_blind /boxes/0/actions/0]}
    - {value: [buy_sixth], net: [50.00]}

- name: a box tries exchange
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 2s for 4d; bet}
  option: offered_actions
  gives:
    - {value: [], refused: [action_not_offered /boxes/0/actions/0]}
    - {value: [exchange], net: [50.00]}

- name: a blind box tries exchange
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: exchange 2s for 4d; bet}
  option: blind_actions
  gives:
    - {value: [], refused: [action_not_allowed_blind /boxes/0/actions/0]}
    - {value: [exchange], net: [50.00]}

- name: a box tries insure
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 10}
  option: offered_actions
  gives:
    - {value: [], refused: [action_not_offered /boxes/0/actions/1]}
    - {value: [insure], net: [20.00]}

- name: a blind box tries insure
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: bet; insure 10}
  option: blind_actions
  gives:
    - {value: [], refused: [action_not_allowed_blind /boxes/0/actions/1]}
    - {value: [insure], net: [20.00]}

- name: a box tries buy_game
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  option: offered_actions
  gives:
    - {value: [], refused: [action_not_offered /boxes/0/actions/1]}
    - {value: [buy_game], net: [50.00]}

- name: a blind box tries buy_game
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  option: blind_actions
  gives:
    - {value: [], refused: [action_not_allowed_blind /boxes/0/actions/1]}
    - {value: [buy_game], net: [50.00]}

- name: two cards exchanged, against the least
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c 2s for 4d 5d; bet}
  option: exchange_min_cards
  gives:
    - {value: 2, net: [50.00]}
    - {value: 3, refused: [invalid_exchange /boxes/0/actions/0/discard]}

- name: two cards exchanged, against the most
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c 2s for 4d 5d; bet}
  option: exchange_max_cards
  gives:
    - {value: 1, refused: [invalid_exchange /boxes/0/actions/0/discard]}
    - {value: 2, net: [50.00]}

- name: the price of an exchange
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 7c 2s for 4d 5d; bet}
  option: exchange_fees
  gives:
    - {value: [0], net: [60.00]}
    - {value: [1], net: [50.00]}
    - {value: [100], net: [-940.00]}

- name: three queens win
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  option: pay_table
  gives:
    - {value: {flush: 6}, net: [60.00]}
    - {value: {three_of_a_kind: 4}, net: [80.00]}

- name: one box wins with a draw and one without
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: buy_sixth Jd; bet}
  option: ante_on_win
  gives:
    - {value: returned, net: [60.00, 10.00]}
    - {value: paid, net: [70.00, 20.00]}
    - {value: paid_unless_drew, net: [70.00, 10.00]}

- name: pair and ace-king, in five cards and in six
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks Kh 7c 4s, play: bet}
    - {ante: 10, cards: Ad Kd 8s 8h 4c, play: buy_sixth Jd; bet}
  option: second_combination
  gives:
    - {value: any_hand, net: [40.00, 30.00]}
    - {value: six_cards, net: [20.00, 30.00]}
    - {value: never, net: [20.00, 10.00]}

- name: a straight with its top card paired
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 4s 5h 6d 7c 8s, play: buy_sixth 8h; bet}
  option: paired_straight
  gives:
    - {value: two_straights, net: [150.00]}
    - {value: straight_and_pair, net: [90.00]}

- name: a king is drawn to an ace-high hand
  dealer: Ah Jd 9c 5s 3h
  draws: Kd
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  option: buy_game_replaces
  gives:
    - {value: highest, net: [-10.00]}
    - {value: lowest, net: [50.00]}

- name: a bought game is lost
  dealer: Ah Jd 9c 5s 3h
  draws: Jc
  boxes:
    - {ante: 10, cards: 8s 8h 4c 3d 2s, play: bet; buy_game}
  option: buy_game_fee
  gives:
    - {value: extra_ante, net: [-40.00]}
    - {value: ante_forfeited, net: [-30.00]}

- name: the same rank makes a flush
  dealer: Ks 9h 7h 4h 3h
  draws: Kh
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  option: buy_game_redraw
  gives:
    - {value: same_rank, refused: [invalid_dealer_draws /dealer/draws/0]}
    - {value: same_rank_once, refused: [invalid_dealer_draws /dealer/draws/0]}
    - {value: unchanged_hand, net: [-40.00]}
    - {value: never, net: [-40.00]}

- name: the same rank comes twice
  dealer: Ah Jd 9c 5s 3h
  draws: As Ad
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  option: buy_game_redraw
  gives:
    - {value: same_rank, refused: [invalid_dealer_draws /dealer/draws/1]}
    - {value: same_rank_once, net: [-10.00]}
    - {value: unchanged_hand, refused: [invalid_dealer_draws /dealer/draws/1]}
    - {value: never, refused: [invalid_dealer_draws /dealer/draws/1]}

- name: the same rank comes once
  dealer: Ah Jd 9c 5s 3h
  draws: As
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  option: buy_game_redraw
  gives:
    - {value: unchanged_hand, refused: [invalid_dealer_draws /dealer/draws/0]}
    - {value: never, net: [-10.00]}

- name: the dealer still has no game
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  option: ante_after_failed_buy
  gives:
    - {value: returned, net: [-10.00]}
    - {value: paid, net: [0.00]}

- name: insurance of two antes
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 20}
  option: insurance_min_antes
  gives:
    - {value: 2, net: [30.00]}
    - {value: 3, refused: [insurance_out_of_limits /boxes/0/actions/1/amount]}

- name: insurance of the whole payout
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 60}
  option: insurance_max
  gives:
    - {value: half_payout, refused: [insurance_out_of_limits /boxes/0/actions/1/amount]}
    - {value: full_payout, net: [70.00]}

- name: an insured hand loses
  dealer: Kd Td 8d 6d 3d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30}
  option: insurance_if_dealer_qualifies
  gives:
    - {value: lost, net: [-60.00]}
    - {value: lost_only_on_win, net: [-30.00]}

- name: a pair is insured
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 8s 8h 4c 3d 2s, play: bet; insure 10}
  option: insurance_on_weak_hand
  gives:
    - {value: refused, refused: [insurance_hand_too_weak /boxes/0/actions/1]}
    - {value: returned, net: [10.00]}

- name: a bonus on a straight flush
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, bonus: 1, cards: 4d 5d 6d 7d 8d, play: bet}
  option: bonus_pay_table
  gives:
    - {value: {}, refused: [bonus_not_offered /boxes/0/bonus]}
    - {value: {royal_flush: 900}, net: [9.00]}
    - {value: {straight_flush: 500, royal_flush: 900}, net: [510.00]}

- name: a flush is folded
  ruleset: {extends: classic, bonus_pay_table: {flush: 50, full_house: 70, four_of_a_kind: 200, straight_flush: 500, royal_flush: 1000}}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: Ks Js 8s 7s 4s, play: fold}
  option: bonus_on_fold
  gives:
    - {value: settled, net: [90.00]}
    - {value: lost, net: [-12.00]}

- name: a flush wins the bet and the bonus
  ruleset: {extends: classic, bonus_pay_table: {flush: 50, full_house: 70, four_of_a_kind: 200, straight_flush: 500, royal_flush: 1000}}
  table: {max_payout: 80}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, bonus: 2, cards: Ks Js 8s 7s 4s, play: bet}
  option: cap_covers_bonus
  gives:
    - {value: true, net: [80.00]}
    - {value: false, net: [180.00]}

- name: a straight flush meets no game
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 4d 5d 6d 7d 8d, play: bet}
  option: no_game_pay_table
  gives:
    - {value: {}, net: [10.00]}
    - {value: {royal_flush: 9}, net: [10.00]}
    - {value: {straight_flush: 8, royal_flush: 9}, net: [80.00]}

- name: a straight flush takes no action
  boxes:
    - {ante: 10, cards: 4d 5d 6d 7d 8d, play: ""}
  option: instant_pay_table
  gives:
    - {value: {}, refused: [action_out_of_order /boxes/0/actions]}
    - {value: {royal_flush: 1000}, refused: [action_out_of_order /boxes/0/actions]}
    - {value: {straight_flush: 250, royal_flush: 1000}, net: [2500.00]}

- name: a sixth card makes a royal flush
  ruleset: {extends: bonus-house}
  boxes:
    - {ante: 10, bonus: 2, cards: As Ks Qs Js 2h, play: buy_sixth Ts; fold}
  option: sixth_card_bonus_pay_table
  gives:
    - {value: {}, net: [-22.00]}
    - {value: {royal_flush: 300}, net: [580.00]}

- name: a bonus on the dealer's three kings
  ruleset: {extends: bonus-house}
  dealer: Kc Ks Kh 4d 3d
  boxes:
    - {ante: 10, dealer_bonus: 2, cards: "?? ?? ?? ?? ??", play: fold}
  option: dealer_bonus_offered
  gives:
    - {value: false, refused: [bonus_not_offered /boxes/0/dealer_bonus]}
    - {value: true, net: [40.00]}

- name: three queens and ace-king are insured for both
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc As Ks, play: bet; insure 40}
  option: insurance_covers
  gives:
    - {value: both_combinations, net: [50.00]}
    - {value: first_combination, refused: [insurance_out_of_limits /boxes/0/actions/1/amount]}

- name: an insured box tries buy_game
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 30; buy_game}
  option: buy_game_when_insured
  gives:
    - {value: true, net: [80.00]}
    - {value: false, refused: [action_not_offered /boxes/0/actions/2]}

- name: one player stakes two antes
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {player: P, ante: 20, cards: "?? ?? ?? ?? ??", play: fold}
  option: equal_antes
  gives:
    - {value: false, net: [-10.00, -20.00]}
    - {value: true, refused: [unequal_antes /boxes/1/ante]}

- name: one player leaves a box empty
  boxes:
    - {player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 3, player: P, ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  option: adjacent_boxes
  gives:
    - {value: false, net: [-10.00, -10.00]}
    - {value: true, refused: [boxes_not_adjacent /boxes/1/box]}
