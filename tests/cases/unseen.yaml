- name: a mucked hand
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: "exchange ?? ?? for ?? ??; fold"}
  net: [-20.00]

- name: unseen discards
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "Qs Qh 7c ?? ??", play: "exchange ?? ?? for Qc Jh; bet"}
  net: [50.00]

- name: cards never shown when the dealer has no game
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet}
  net: [10.00]

- name: an unseen card at the showdown
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "Qs Qh Qc 7c ??", play: bet}
  refused: [card_needed /boxes/0/cards/4]

- name: a bet needs the dealer's cards
  dealer: "Ah Jd ?? 5s 3h"
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet}
  refused: [card_needed /dealer/cards/2]

- name: a bought game needs the dealer's draw
  dealer: Ah Jd 9c 5s 3h
  draws: "??"
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [card_needed /dealer/draws/0]

- name: an insured hand is needed although the dealer has no game
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: "Qs Qh Qc ?? ??", play: bet; insure 10}
  refused: [card_needed /boxes/0/cards/3]

- name: insurance that is not offered needs no cards
  ruleset: {extends: classic, offered_actions: []}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet; insure 10}
  refused: [action_not_offered /boxes/0/actions/1]

- name: an unseen sixth card at the showdown
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: "buy_sixth ??; bet"}
  refused: [card_needed /boxes/0/actions/0/card]

- name: an unseen draw at the showdown
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: "exchange 7c 2s for 4d ??; bet"}
  refused: [card_needed /boxes/0/actions/0/draw/1]

- name: a bought game that qualifies needs the box's cards
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet; buy_game}
  refused: [card_needed /boxes/0/cards/0]

- name: a bought game that fails needs none
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet; buy_game}
  net: [-10.00]

- name: a named discard takes the place of an unseen card
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "Qs Qh 7c ?? ??", play: "exchange ?? 8d for Qc Jh; bet"}
  net: [50.00]

- name: a named discard counts as dealt
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "Qs Qh 7c 4s ??", play: exchange 9h for Qc; bet}
  refused: [duplicate_card /boxes/0/actions/0/discard/0]

- name: an unseen discard from a seen hand hides the final cards
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: "exchange ?? for Qd; bet"}
  refused: [card_needed /boxes/0/actions/0/discard/0]

- name: an unseen discard from a seen hand is no violation
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: "Qs Qh 7c 4s ??", play: "exchange ?? 8d for Qc Jh; bet"}
  net: [0.00]

- name: five unseen discards hide nothing
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Ks Jh 8c 7d 4s, play: "exchange ?? ?? ?? ?? ?? for Qs Qh Qc 7c 2s; bet"}
  net: [50.00]

- name: cards are not asked for when the actions are out of order
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet; fold}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: cards are not asked for after a bad exchange
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: "exchange ?? for 4d 5d; bet"}
  refused: [invalid_exchange /boxes/0/actions/0/draw]

- name: a gap in the record comes before a violation
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet 30}
  refused: [card_needed /boxes/0/cards/0, wrong_bet_amount /boxes/0/actions/0/amount]

- name: everyone folds and the dealer never shows
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: fold}
  net: [-10.00]
  staked: [10.00]

- name: nobody bet, so the dealer's cards may be unseen
  dealer: "Ah ?? ?? ?? ??"
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
  net: [-10.00]

- name: a dealer that no money depends on can still hold a duplicate
  dealer: "Qs ?? ?? ?? ??"
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: fold}
  refused: [duplicate_card /boxes/0/cards/0]

- name: one bet needs the dealer
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  refused: [missing_field /dealer]

- name: a bet that is out of play does not
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet, ruling: forfeit}
  net: [-10.00, -30.00]

- name: a box's own bonus does not need the dealer
  ruleset: bonus-house
  boxes:
    - {ante: 10, bonus: 2, cards: Qs Qh Qc 7c 2s, play: fold}
  net: [40.00]

- name: a missing dealer is asked for beside a void box that bought a game
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, play: bet; buy_game, ruling: void}
  refused: [missing_field /dealer]

- name: a dealer's draw does not stand in for the hand
  dealer: ""
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [missing_field /dealer/cards]

- name: insurance that a blind box may not take needs no cards
  ruleset: {extends: classic, blind_actions: []}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: "?? ?? ?? ?? ??", play: bet; insure 10}
  refused: [action_not_allowed_blind /boxes/0/actions/1]
