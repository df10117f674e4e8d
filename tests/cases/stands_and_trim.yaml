- name: an ante over the limit stands
  table: {max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 105, cards: Qs Qh Qc 7c 2s, play: buy_sixth Jh; bet, ruling: stands}
  net: [525.00]
  staked: [420.00]

- name: an ante over the limit is trimmed, with its bet and fee
  table: {max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 105, cards: Qs Qh Qc 7c 2s, play: buy_sixth Jh; bet, ruling: trim}
  net: [500.00]
  staked: [420.00]

- name: a trimmed box loses only what played
  table: {max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 105, cards: Js 8h 7c 4d 3s, play: bet, ruling: trim}
  net: [-300.00]
  staked: [315.00]

- name: an ante under the limit plays as placed
  table: {min_ante: 5}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 2, cards: Qs Qh Qc 7c 2s, play: bet, ruling: trim}
  net: [12.00]
  staked: [6.00]

- name: a bet of three antes stands
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet 30, ruling: stands}
  net: [90.00]
  staked: [40.00]

- name: a bet of three antes is trimmed
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet 30, ruling: trim}
  net: [60.00]
  staked: [40.00]

- name: a short bet is not made up
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet 15, ruling: trim}
  net: [45.00]
  staked: [25.00]

- name: too much insurance stands
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 35, ruling: stands}
  net: [45.00]
  staked: [65.00]

- name: too much insurance is trimmed
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 35, ruling: trim}
  net: [40.00]
  staked: [65.00]

- name: insurance on a pair comes back
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: bet; insure 10, ruling: stands}
  net: [10.00]
  staked: [40.00]

- name: a ruling that stands cannot cure a duplicate
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 2c Qh Qc 7c 4s, play: bet, ruling: stands}
  refused: [duplicate_card /boxes/0/cards/0]

- name: a ruling on one box does not cure another
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet, ruling: stands}
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: bet 30}
  refused: [wrong_bet_amount /boxes/1/actions/0/amount]

- name: an ante at the limit has nothing to trim
  table: {max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 100, cards: Qs Qh Qc 7c 2s, play: bet, ruling: trim}
  net: [600.00]
  rules: [ante_on_win, pay_table]

- name: an ante a cent over the limit is trimmed by a cent, and its bet by two
  table: {max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 100.01, cards: Qs Qh Qc 7c 2s, play: bet, ruling: trim}
  net: [600.00]
  lines:
    - ante returned 100.00 0.00 ante_on_win
    - bet won 200.00 600.00 pay_table
    - excess returned 0.03 0.00 trim
  says: "0.03"

- name: every kind of excess comes back in one line, before the cap
  ruleset: {extends: classic, dealer_bonus_offered: true, exchange_fees: [1, 2], bonus_pay_table: {royal_flush: 9, ace_king_queen: 5}}
  table: {max_ante: 100, max_bonus: 5, max_payout: 900}
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 110, bonus: 8, dealer_bonus: 6, cards: Qs Qh As Ks 2s, play: exchange As for 7c; exchange Ks for Qc; bet 250; insure 330; buy_game, ruling: trim}
  net: [495.00]
  staked: [1144.00]
  lines:
    - ante returned 100.00 0.00 ante_on_win
    - bonus won 5.00 25.00 bonus_pay_table
    - dealer_bonus lost 5.00 -5.00 bonus_pay_table
    - exchange_fee fee 100.00 -100.00 exchange_fees
    - exchange_fee fee 200.00 -200.00 exchange_fees
    - bet won 200.00 600.00 pay_table
    - insurance won 300.00 300.00 insurance_wins
    - buy_game_fee fee 100.00 -100.00 buy_game_fee
    - excess returned 134.00 0.00 trim
    - cap adjustment 0.00 -25.00 max_payout

- name: an excess does not count toward the cap
  table: {max_ante: 10, max_payout: 60}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 500, cards: Qs Qh Qc 7c 2s, play: bet, ruling: trim}
  net: [60.00]
  rules: [ante_on_win, pay_table, trim]

- name: the cap holds for a stake that stands
  table: {max_ante: 10, max_payout: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 500, cards: Qs Qh Qc 7c 2s, play: bet, ruling: stands}
  net: [100.00]

- name: a short bet on a trimmed ante plays in full while it is within two playing antes
  table: {max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 150, cards: Qs Qh Qc 7c 2s, play: bet 199.99, ruling: trim}
  net: [599.97]
  staked: [349.99]

- name: a short bet on a trimmed ante can still be too long
  table: {max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 150, cards: Qs Qh Qc 7c 2s, play: bet 200.01, ruling: trim}
  net: [600.00]
  staked: [350.01]

- name: both combinations are paid on a bet that stands
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: As Ks Kh 7c 4s, play: bet 35, ruling: stands}
  net: [70.00]

- name: a long bet that stands is lost whole
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Js 8h 7c 4d 3s, play: bet 35, ruling: stands}
  net: [-45.00]

- name: a long bet that stands comes back whole on no game
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet 35, ruling: stands}
  net: [10.00]
  staked: [45.00]

- name: a trimmed fold loses the playing ante and its fee
  table: {max_ante: 100}
  boxes:
    - {ante: 105, cards: "?? ?? ?? ?? ??", play: "buy_sixth ??; fold", ruling: trim}
  net: [-200.00]
  staked: [210.00]

- name: a trimmed ante is paid as it plays on no game
  table: {max_ante: 100}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 105, cards: "?? ?? ?? ?? ??", play: bet, ruling: trim}
  net: [100.00]

- name: only the playing ante is given up for a game
  ruleset: {extends: classic, buy_game_fee: ante_forfeited}
  table: {max_ante: 100}
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 105, cards: Qs Qh Qc 7c 2s, play: bet; buy_game, ruling: trim}
  net: [500.00]
  lines:
    - ante fee 100.00 -100.00 buy_game_fee
    - bet won 200.00 600.00 pay_table
    - excess returned 15.00 0.00 trim

- name: trimmed insurance counts a full bet although the bet was short
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet 5; insure 30.01, ruling: trim}
  net: [40.00]
  staked: [45.01]

- name: trimmed insurance does not count a long bet
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet 40; insure 60, ruling: trim}
  net: [40.00]

- name: too little insurance plays as placed
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; insure 4, ruling: trim}
    - {ante: 10, cards: 8s 8h 8c 7d 4s, play: bet; insure 4, ruling: stands}
  net: [14.00, 14.00]

- name: weak insurance comes back on its own line, not as excess
  table: {max_ante: 10}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 11, cards: 8s 8h 4c 5d Ts, play: bet; insure 500, ruling: trim}
  net: [20.00]
  lines:
    - ante returned 10.00 0.00 ante_on_win
    - bet won 20.00 20.00 pay_table
    - insurance returned 500.00 0.00 trim
    - excess returned 3.00 0.00 trim

- name: weak insurance that stands is not lost
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: bet; insure 10, ruling: stands}
  net: [20.00]
  rules: [ante_on_win, pay_table, stands]

- name: a bonus over the limit stands, or is trimmed
  ruleset: bonus-house
  table: {max_bonus: 5}
  boxes:
    - {ante: 10, bonus: 6, cards: Qs Qh Qc 7c 2s, play: fold, ruling: stands}
    - {ante: 10, bonus: 6, cards: 8s 8h 8c 7d 4s, play: fold, ruling: trim}
    - {ante: 10, bonus: 6, cards: Js 9h 6c 4d 3s, play: fold, ruling: trim}
  net: [140.00, 115.00, -15.00]

- name: a bonus under the limit plays as placed
  ruleset: bonus-house
  table: {min_bonus: 5}
  boxes:
    - {ante: 10, bonus: 1, cards: Qs Qh Qc 7c 2s, play: fold, ruling: trim}
  net: [15.00]

- name: a blind box's draw is let through
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: buy_sixth 4d; bet, ruling: stands}
    - {ante: 10, blind: true, cards: 8s 8h 8c 7d 4s, play: exchange 4s for 7h; bet, ruling: trim}
  net: [50.00, 130.00]

- name: a blind box's game that stands needs the dealer's draw
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: bet; buy_game, ruling: stands}
  refused: [dealer_draws_missing /dealer/draws]

- name: other faults remain
  ruleset: {extends: classic, offered_actions: [exchange, buy_game]}
  dealer: 2c 2d 9h 6s 3c
  draws: Jh
  boxes:
    - {ante: 10, bonus: 1, cards: Qs Qh Qc 7c 2s, play: bet; buy_game, ruling: stands}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: "buy_sixth ??; fold", ruling: trim}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: "exchange ?? for ?? ??; fold", ruling: stands}
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: "", ruling: trim}
  refused:
    - bonus_not_offered /boxes/0/bonus
    - dealer_already_qualifies /boxes/0/actions/1
    - action_not_offered /boxes/1/actions/0
    - invalid_exchange /boxes/2/actions/0/draw
    - action_out_of_order /boxes/3/actions

- name: a ruling does not stand in for an unseen card
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "Qs Qh Qc 7c ??", play: bet 30, ruling: stands}
  refused: [card_needed /boxes/0/cards/4]

- name: weak insurance that the house returns anyway owes nothing to the ruling
  ruleset: {extends: classic, insurance_on_weak_hand: returned}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: bet; insure 10, ruling: trim}
  net: [10.00]
  rules: [no_game, no_game, insurance_on_weak_hand]

- name: a game bought against a qualifying hand is trimmed away, and its fee comes back
  dealer: Ah Kd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2d, play: bet; buy_game, ruling: trim}
  option: buy_game_fee
  gives:
    - value: extra_ante
      net: [60.00]
      staked: [40.00]
      rules: [ante_on_win, pay_table, trim]
    - value: ante_forfeited
      net: [60.00]
      staked: [30.00]
      rules: [ante_on_win, pay_table]

- name: trimming such a purchase cures its other faults, and its draw is ignored
  ruleset: {extends: classic, offered_actions: []}
  dealer: Ah Kd 9c 5s 3h
  draws: Qs
  replaced: 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2d, play: bet; buy_game, blind: true, ruling: trim}
    - {ante: 10, cards: Js 8h 7d 4d 2s, play: fold; buy_game; buy_game, ruling: trim}
  net: [60.00, -10.00]
  staked: [40.00, 30.00]

- name: insurance is settled as if a trimmed purchase had not been made
  dealer: Ah Kd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2d, play: bet; insure 30; buy_game, ruling: trim}
  net: [30.00]

- name: a trimmed purchase moves no other fault, and excuses no other box
  dealer: Ah Kd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2d, play: bet; buy_game; fold, ruling: trim}
    - {ante: 10, cards: Js 8h 7d 4d 2s, play: bet; buy_game}
  refused:
    - action_out_of_order /boxes/0/actions/2
    - dealer_already_qualifies /boxes/1/actions/1

- name: a game that is not sold is not trimmed away if the dealer had none
  ruleset: {extends: classic, offered_actions: []}
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2d, play: bet; buy_game, ruling: trim}
  refused: [action_not_offered /boxes/0/actions/1]

- name: a purchase is not trimmed away unless the dealer is seen to qualify
  dealer: Ah ?? 9c 5s 3h
  boxes:
    - {ante: 10, cards: Js 8h 7d 4d 2s, play: fold; buy_game, ruling: trim}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: bonuses that are not offered are trimmed away, and need no cards
  boxes:
    - {ante: 10, bonus: 5, dealer_bonus: 2, cards: "?? ?? ?? ?? ??", play: fold, ruling: trim}
  net: [-10.00]
  staked: [17.00]
  rules: [fold, trim]
