- name: a bought game fails (classic)
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [-10.00]

- name: a bought game fails (alternate)
  ruleset: alternate
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [0.00]

- name: a bought game wins (classic)
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [50.00]

- name: a bought game wins (alternate)
  ruleset: alternate
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [60.00]

- name: one box buys a game and one does not
  dealer: Ah Jd 9c 5s 3h
  draws: Jc
  boxes:
    - {ante: 10, cards: 8s 8h 4c 3d 2s, play: bet; buy_game}
    - {ante: 10, cards: 7s 7h 4d 6d 2h, play: bet}
  net: [-40.00, 10.00]

- name: the same rank is drawn again, twice
  dealer: Ah Jd 9c 5s 3h
  draws: As Ad 5d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [50.00]

- name: the same rank makes a flush (classic)
  dealer: Ks 9h 7h 4h 3h
  draws: Kh 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [50.00]

- name: the same rank makes a flush (alternate)
  ruleset: alternate
  dealer: Ks 9h 7h 4h 3h
  draws: Kh
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [-40.00]

- name: the ante is the fee for a game
  ruleset: {extends: classic, buy_game_fee: ante_forfeited}
  dealer: Ah Jd 9c 5s 3h
  draws: Jc
  boxes:
    - {ante: 10, cards: 8s 8h 4c 3d 2s, play: bet; buy_game}
  net: [-30.00]

- name: a blind box buys a game
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [action_not_allowed_blind /boxes/0/actions/1]

- name: buying a game the dealer has
  dealer: 2c 2d 9h 6s 3c
  draws: Jh
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [dealer_already_qualifies /boxes/0/actions/1]

- name: the same rank left standing
  dealer: Ah Jd 9c 5s 3h
  draws: As
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [invalid_dealer_draws /dealer/draws/0]

- name: a bought game with no draw
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [dealer_draws_missing /dealer/draws]

- name: the ace is given up from A-2-3-4-9
  dealer: Ah 2d 3c 4s 9h
  replaced: Ah
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [50.00]

- name: the wrong card is given up, and the draws are not judged by it
  dealer: Ah Jd 9c 5s 3h
  replaced: 3h
  draws: 3d 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [wrong_card_replaced /dealer/replaced]
  says: gave up 3h, but the highest card is Ah

- name: the card given up need not be seen
  dealer: Ah Jd 9c 5s 3h
  replaced: "??"
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [50.00]

- name: a draw after a card that stands
  dealer: Ah Jd 9c 5s 3h
  draws: 2d 4d As
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [invalid_dealer_draws /dealer/draws/1]
  says: 2d stands in place of Ah, so 4d should not have been drawn

- name: a draw after a redraw that stands
  dealer: Ah Jd 9c 5s 3h
  draws: As 4d 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [invalid_dealer_draws /dealer/draws/2]

- name: the same rank left standing the second time
  dealer: Ah Jd 9c 5s 3h
  draws: As Ad
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [invalid_dealer_draws /dealer/draws/1]

- name: all three of the same rank are drawn again
  dealer: Ah Jd 9c 5s 3h
  draws: As Ad Ac 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [50.00]

- name: draws that no box bought
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  refused: [dealer_draws_unbought /dealer/draws]

- name: a card given up that no box bought
  dealer: Ah Jd 9c 5s 3h
  replaced: Ah
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  refused: [dealer_draws_unbought /dealer/replaced]

- name: a game wrongly bought needs no draw
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [action_not_allowed_blind /boxes/0/actions/1]

- name: a game bought after folding needs no draw
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: fold; buy_game}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: one rightly bought game needs the draw
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [dealer_draws_missing /dealer/draws]

- name: the dealer draws one of the dealer's own cards
  dealer: Ah Jd 9c 5s 3h
  draws: Jd
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [duplicate_card /dealer/draws/0]

- name: the dealer draws the card given up
  dealer: Ah Jd 9c 5s 3h
  draws: Ah
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [duplicate_card /dealer/draws/0]

- name: one replacement serves two buyers
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
    - {ante: 10, cards: 8s 8h 4c 3d 2h, play: bet; buy_game}
  net: [50.00, -40.00]

- name: a blind box buys a game under alternate
  ruleset: alternate
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [0.00]
  rules: [ante_after_failed_buy, no_game, buy_game_fee]

- name: a forfeited ante is not paid after a failed purchase
  ruleset: {extends: alternate, buy_game_fee: ante_forfeited}
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [-10.00]
  rules: [buy_game_fee, no_game]

- name: draws that no box bought are not judged
  dealer: Ah Jd 9c 5s 3h
  draws: As
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  refused: [dealer_draws_unbought /dealer/draws]

- name: a game bought from a qualifying dealer needs no draw
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [dealer_already_qualifies /boxes/0/actions/1]

- name: a faulty draw does not call for the box's cards
  dealer: Ah Jd 9c 5s 3h
  draws: 2d 9d
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: bet; buy_game}
  refused: [invalid_dealer_draws /dealer/draws/1]

- name: the notes name the hand after a failed purchase
  dealer: Ah Jd 9c 5s 3h
  draws: 2d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [-10.00]
  says: The dealer's jack high (Jd 9c 5s 3h 2d) still does not qualify

- name: the notes name the hand that was bought
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [50.00]
  says: beats the dealer's pair of nines (9d 9c Jd 5s 3h)

- name: a game bought after an action out of order needs no draw
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; bet; buy_game}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: the draws of a dealer who qualified are not judged
  dealer: 2c 2d 9h 6s 3c
  replaced: 3c
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [dealer_already_qualifies /boxes/0/actions/1]

- name: the lowest card goes wherever it lies
  ruleset: {extends: classic, buy_game_replaces: lowest}
  dealer: Jd 9c 3h Ah 5s
  replaced: 3h
  draws: Kd
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  net: [50.00]
