- name: a void round hands back stakes and fees
  ruling: void
  dealer: 2c 2c 9h 6s
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: buy_sixth Jh; bet; insure 30}
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: ""}
  net: [0.00, 0.00]
  staked: [70.00, 10.00]

- name: a box dealt four cards is void and its neighbour is paid
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, cards: 8s 8h 4c 5d, play: "", ruling: void}
  net: [60.00, 0.00]
  staked: [30.00, 10.00]

- name: a void box's cards are no one's duplicates
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, cards: Qs 8h 4c 5d Ts, play: bet, ruling: void}
  net: [60.00, 0.00]
  staked: [30.00, 30.00]

- name: a player walks away after a sixth card
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: buy_sixth Jh, ruling: forfeit}
  net: [-20.00]
  staked: [20.00]

- name: only a void box bought a game
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: bet; buy_game, ruling: void}
  net: [10.00, 0.00]
  staked: [30.00, 40.00]

- name: a void box has a line for each stake and fee, in the usual order
  ruleset: lunar-poker
  boxes:
    - {ante: 10, bonus: 2, dealer_bonus: 3, cards: Qs Qh Qc 7c 2s, play: buy_game; insure 7; bet 25; exchange 2s for 4d; buy_sixth Jh, ruling: void}
  net: [0.00]
  lines:
    - ante returned 10.00 0.00 void
    - bonus returned 2.00 0.00 void
    - dealer_bonus returned 3.00 0.00 void
    - sixth_card_fee returned 10.00 0.00 void
    - exchange_fee returned 10.00 0.00 void
    - bet returned 25.00 0.00 void
    - insurance returned 7.00 0.00 void
    - buy_game_fee returned 10.00 0.00 void

- name: a forfeited box loses its stakes and the house keeps its fees
  boxes:
    - {ante: 10, bonus: 2, dealer_bonus: 3, cards: Qs Qh Qc 7c 2s, play: buy_sixth Jh; exchange 2s for 4d; bet; insure 7; buy_game, ruling: forfeit}
  net: [-72.00]
  outcomes: [forfeit]
  lines:
    - ante lost 10.00 -10.00 forfeit
    - bonus lost 2.00 -2.00 forfeit
    - dealer_bonus lost 3.00 -3.00 forfeit
    - sixth_card_fee fee 10.00 -10.00 forfeit
    - exchange_fee fee 10.00 -10.00 forfeit
    - bet lost 20.00 -20.00 forfeit
    - insurance lost 7.00 -7.00 forfeit
    - buy_game_fee fee 10.00 -10.00 forfeit

- name: a void box needs no cards, no actions and no dealer
  boxes:
    - {ante: 10, ruling: void}
  net: [0.00]
  outcomes: [void]

- name: a void round needs none of them on any box
  ruling: void
  boxes:
    - {ante: 10}
    - {ante: 20, ruling: stands}
  net: [0.00, 0.00]

- name: a box that stands still needs its cards
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, play: bet, ruling: stands}
  refused: [missing_field /boxes/0/cards]

- name: a box in play cannot hold four cards
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c, play: bet, ruling: trim}
  refused: [invalid_value /boxes/0/cards]

- name: a void box may hold sixteen cards
  boxes:
    - {ante: 10, cards: As As As As As As As As As As As As As As As As, ruling: void}
  net: [0.00]

- name: a void box may not hold seventeen
  boxes:
    - {ante: 10, cards: As As As As As As As As As As As As As As As As As, ruling: void}
  refused: [invalid_value /boxes/0/cards]

- name: a void round overrides each box's own ruling
  ruling: void
  table: {max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet, ruling: forfeit}
    - {ante: 105, cards: 8s 8h 4c 5d Ts, play: bet, ruling: trim}
  net: [0.00, 0.00]
  staked: [30.00, 315.00]
  outcomes: [void, void]
  rules: [void, void]

- name: a round cannot be forfeited
  ruling: forfeit
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  refused: [invalid_value /ruling]

- name: no ruling closes two boxes with one number
  ruling: void
  boxes:
    - {ante: 10}
    - {box: 1, ante: 10}
  refused: [duplicate_box /boxes/1/box]

- name: a void box cannot share a number with a box in play
  boxes:
    - {ante: 10, cards: "?? ?? ?? ?? ??", play: fold}
    - {box: 1, ante: 10, ruling: void}
  refused: [duplicate_box /boxes/1/box]

- name: an exchange past the last fee costs the last fee
  ruleset: {extends: classic, exchange_fees: [1, 3]}
  boxes:
    - {ante: 10, play: exchange 2s for 4d; exchange 4d for 5d; exchange 5d for 6d, ruling: forfeit}
  net: [-80.00]

- name: all that was put down twice comes back twice
  boxes:
    - {ante: 10, play: buy_sixth 2s; buy_sixth 3s; bet; bet 25; insure 1; insure 2; buy_game; buy_game, ruling: void}
  net: [0.00]
  staked: [98.00]

- name: a game paid for with the ante adds nothing to a void box
  ruleset: {extends: classic, buy_game_fee: ante_forfeited}
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game, ruling: void}
  net: [0.00]
  lines: [ante returned 10.00 0.00 void, bet returned 20.00 0.00 void]

- name: a game paid for with the ante adds nothing to a forfeit
  ruleset: {extends: classic, buy_game_fee: ante_forfeited}
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game, ruling: forfeit}
  net: [-30.00]
  lines: [ante lost 10.00 -10.00 forfeit, bet lost 20.00 -20.00 forfeit]

- name: a forfeit takes a winning bonus, an instant hand and a stake over the limit
  ruleset: lunar-poker
  table: {max_ante: 100, max_payout: 5}
  boxes:
    - {ante: 105, bonus: 5, cards: As Ks Qs Js Ts, play: "", ruling: forfeit}
  net: [-110.00]

- name: the draws of a game that only a void box bought are not judged
  dealer: Ah Jd 9c 5s 3h
  replaced: 3h
  draws: "Qs ?? As"
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, play: bet; buy_game, ruling: void}
  net: [10.00, 0.00]

- name: a game that only a forfeited box bought needs no draw
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, play: bet; buy_game, ruling: forfeit}
  net: [10.00, -40.00]

- name: a game that another box also bought is still played
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
    - {ante: 10, cards: 9d 8h 4c 5d Ts, play: bet; buy_game, ruling: void}
  net: [50.00, 0.00]

- name: a void box that bought no game does not excuse the dealer's draws
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
    - {ante: 10, play: bet, ruling: void}
  refused: [dealer_draws_unbought /dealer/draws]

- name: the dealer of a void round is not checked
  ruling: void
  dealer: "As As ?? 3h 4h 5h"
  draws: As
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  net: [0.00]

- name: a dealer with four cards cannot face a bet
  dealer: 2c 2d 9h 6s
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet}
  refused: [invalid_value /dealer/cards]

- name: a void box does not hide a card in two other hands
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet, ruling: void}
    - {ante: 10, cards: 2c 8h 4c 5d Ts, play: fold}
  refused: [duplicate_card /boxes/1/cards/0]

- name: a refusal says that a ruling can close the round
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet 30}
  refused: [wrong_bet_amount /boxes/0/actions/0/amount]
  says: ruling
