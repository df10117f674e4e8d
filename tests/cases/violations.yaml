- name: a card in two hands
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: 2c Qh Qc 7c 4s, play: bet}
  refused: [duplicate_card /boxes/0/cards/0]

- name: a discard dealt again
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 2s for Jh; bet}
    - {ante: 10, cards: 8s 8h 4c 5d Ts, play: buy_sixth 2s; bet}
  refused: [duplicate_card /boxes/1/actions/0/card]

- name: a sixth card and an exchange
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: buy_sixth Jh; exchange 2s for Th; bet}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: no decision
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: buy_sixth Jh}
  refused: [action_out_of_order /boxes/0/actions]

- name: a bet of three antes
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet 30}
  refused: [wrong_bet_amount /boxes/0/actions/0/amount]

- name: an ante above the table's
  table: {max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 100.01, cards: Qs Qh Qc 7c 2s, play: bet}
  refused: [ante_out_of_limits /boxes/0/ante]

- name: three open boxes for one player
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, player: P, cards: Qs Qh Qc 7c 2s, play: fold}
    - {ante: 10, player: P, cards: 8s 8h 4c 5d Ts, play: fold}
    - {ante: 10, player: P, cards: As Ah Kc Kd Js, play: fold}
  refused: [too_many_open_boxes /boxes/2]

- name: a second sixth card
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: buy_sixth 4d; buy_sixth 5d; bet}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: an exchange and then a sixth card
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: exchange 2s for 4d; buy_sixth 5d; bet}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: a bet after folding
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: fold; bet; bet}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: insuring after folding
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: fold; insure 10}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: two bets
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; bet}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: a draw after insuring
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: insure 10; exchange 2s for 4d; bet}
  refused: [action_out_of_order /boxes/0/actions/1]

- name: a game bought before the bet
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: buy_game; bet}
  refused: [action_out_of_order /boxes/0/actions/0]

- name: insuring after buying a game
  dealer: Ah Jd 9c 5s 3h
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game; insure 10}
  refused: [action_out_of_order /boxes/0/actions/2]

- name: insurance and no bet
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: insure 10}
  refused: [action_out_of_order /boxes/0/actions]

- name: no action at all
  dealer: Ah Jd 9c 5s 3h
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: ""}
  refused: [action_out_of_order /boxes/0/actions]

- name: a blind box draws
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: buy_sixth 4d; bet}
  refused: [action_not_allowed_blind /boxes/0/actions/0]

- name: what is not offered is not also forbidden to a blind box
  ruleset: {extends: classic, offered_actions: []}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 10, blind: true, cards: Qs Qh Qc 7c 2s, play: buy_sixth 4d; bet}
  refused: [action_not_offered /boxes/0/actions/0]

- name: five of one card
  dealer: As As As As As
  draws: 9d
  boxes:
    - {ante: 10, cards: Qs Qh Qc 7c 2s, play: bet; buy_game}
  refused: [duplicate_card /dealer/cards/1, duplicate_card /dealer/cards/2, duplicate_card /dealer/cards/3, duplicate_card /dealer/cards/4]

- name: every fault that stands by itself is reported
  table: {max_ante: 100}
  dealer: 2c 2d 9h 6s 3c
  boxes:
    - {ante: 200, cards: 2c Qh Qc 7c 4s, play: bet 5}
    - {ante: 10, bonus: 1, cards: 8s 8h 4c 5d Ts, play: bet; insure 10}
  refused: [duplicate_card /boxes/0/cards/0, ante_out_of_limits /boxes/0/ante, wrong_bet_amount /boxes/0/actions/0/amount, bonus_not_offered /boxes/1/bonus, insurance_hand_too_weak /boxes/1/actions/1]
  says: as card 1 of the dealer's hand and as card 1 of box 1's hand
