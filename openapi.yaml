openapi: 3.1.0
info:
  title: russian-poker
  version: 1.1.0
  summary: Settles and audits rounds of the casino game Russian Poker, exactly.
  description: |
    Post a round and get back every line of its settlement. The service keeps no state.

    * A body is read as JSON whatever its `Content-Type` says.
    * Unknown fields and repeated keys are refused. `null` for an optional field means not given.
    * Ruleset names, action types and option values are matched without regard to case or outer spaces.
    * Answers carry `X-Request-ID`: the caller's own if it is a plain token, else a new one.
security:
  - {}
  - apiKey: []
tags:
  - {name: Rounds, description: Settle or audit finished rounds.}
  - {name: Live play, description: Questions that a table asks during a round.}
  - {name: Rulesets}
  - {name: Service}

paths:
  /v1/settlements:
    post:
      tags: [Rounds]
      operationId: settle
      summary: Settle a round
      parameters: [$ref: "#/components/parameters/Format"]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Round"}
            example: &round
              round_id: T7-1042
              ruleset: classic
              currency: EUR
              labels: {table: "7", dealer: D-118}
              table: {min_ante: 5, max_ante: 100, max_payout: 150}
              dealer: {cards: [Ah, Jd, 9c, 5s, 3h], draws: [9d]}
              boxes:
                - box: 1
                  player: P-1
                  ante: 10
                  cards: [Qs, Qh, Qc, 7c, 2d]
                  actions:
                    - {type: buy_sixth, card: 7d}
                    - {type: bet}
                    - {type: insure, amount: 70}
                    - {type: buy_game}
                - box: 2
                  player: P-2
                  ante: "12.50"
                  cards: [Js, Th, 8d, 4c, 2c]
                  actions:
                    - {type: exchange, discard: [4c, 2c], draw: [6s, Kc]}
                    - {type: fold}
      responses:
        "200":
          description: The settlement.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Settlement"}}
            text/plain: {schema: {type: string}}
            text/html: {schema: {type: string}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}

  /v1/audits:
    post:
      tags: [Rounds]
      operationId: audit
      summary: Compare what a table paid with what was due
      description: At least one box needs `recorded`. A round that breaks its rules is a finding, with status 200.
      parameters: [$ref: "#/components/parameters/Format"]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Round"}
            example: &dispute
              round_id: T7-1043
              ruleset: classic
              table: {max_payout: 150}
              dealer: {cards: 2c 2d 9h 6s 3c}
              boxes:
                - box: 1
                  ante: 25
                  cards: Ks Js 8s 7s 4s
                  actions: [{type: bet}]
                  recorded: {payout: 250}
      responses:
        "200":
          description: The audit.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Audit"}}
            text/plain: {schema: {type: string}}
            text/html: {schema: {type: string}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}

  /v1/settlements/batch:
    post:
      tags: [Rounds]
      operationId: settleBatch
      summary: Settle many rounds
      description: &batch |
        Send one JSON array, or objects one after another, as in JSON Lines. A bad round gets an
        error line and costs no other. The last line is a summary; an answer without one was cut short.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Batch"}
            example: [*round]
      responses: &batchResponses
        "200":
          description: A line for each round, in order, then the summary. The schema is that of one line.
          content:
            application/x-ndjson: {schema: {$ref: "#/components/schemas/BatchLine"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}

  /v1/audits/batch:
    post:
      tags: [Rounds]
      operationId: auditBatch
      summary: Audit many rounds
      description: *batch
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Batch"}
            example: [*dispute]
      responses: *batchResponses

  /v1/hands/player:
    post:
      tags: [Live play]
      operationId: playerHand
      summary: What a hand would pay, and may be insured for
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PlayerQuestion"}
            example: {ruleset: classic, cards: Qs Qh Qc Ad Kd, ante: 10}
      responses:
        "200":
          description: The hand's worth.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayerAdvice"}
              example:
                hand: {cards: [Qs, Qh, Qc, Ad, Kd], category: three_of_a_kind, description: Three queens}
                combinations:
                  - {category: three_of_a_kind, cards: [Qs, Qh, Qc], odds: 3}
                  - {category: ace_king, cards: [Ad, Kd], odds: 1}
                bet: "20.00"
                bet_payout: "80.00"
                insurance: {min: "10.00", max: "40.00"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}

  /v1/hands/dealer:
    post:
      tags: [Live play]
      operationId: dealerHand
      summary: Whether the dealer qualifies, which card goes, and whether a draw stands
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DealerQuestion"}
            example: {ruleset: classic, cards: Ah Jd 9c 5s 3h, draws: [As]}
      responses:
        "200":
          description: The dealer's hand as it now stands.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DealerAdvice"}
              example:
                hand: {cards: [Ah, Jd, 9c, 5s, 3h], category: nothing, description: Ace high}
                qualifies: false
                replace: Ah
                must_draw: true
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Refused"}

  /v1/rulesets:
    get:
      tags: [Rulesets]
      operationId: listRulesets
      summary: The rulesets that this service knows
      responses:
        "200":
          description: The built-in rulesets, then the house's own.
          content:
            application/json:
              schema:
                type: object
                required: [rulesets]
                properties:
                  rulesets: {type: array, items: {$ref: "#/components/schemas/RulesetEntry"}}
        "401": {$ref: "#/components/responses/Unauthorized"}

  /v1/rulesets/{name}:
    get:
      tags: [Rulesets]
      operationId: getRuleset
      summary: One ruleset, with every option resolved
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}, example: alternate}
      responses:
        "200":
          description: The ruleset.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RulesetEntry"
                required: [options]
                properties:
                  options: {$ref: "#/components/schemas/Options"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /healthz:
    get:
      tags: [Service]
      operationId: health
      summary: Liveness and readiness
      security: []
      responses:
        "200":
          description: The service is up.
          content:
            application/json:
              schema:
                type: object
                required: [status, version]
                properties: {status: {const: ok}, version: {type: string}}

  /metrics:
    get:
      tags: [Service]
      operationId: metrics
      summary: Prometheus metrics, summed over all workers
      security: []
      responses:
        "200": {description: The metrics., content: {text/plain: {schema: {type: string}}}}

  /openapi.yaml:
    get:
      tags: [Service]
      operationId: contract
      summary: This document
      security: []
      responses:
        "200": {description: The contract., content: {application/yaml: {}}}

  /docs:
    get:
      tags: [Service]
      operationId: docs
      summary: Interactive documentation
      security: []
      responses:
        "200": {description: A page., content: {text/html: {schema: {type: string}}}}

  /:
    get:
      tags: [Service]
      operationId: disputePage
      summary: The dispute page
      security: []
      responses:
        "200": {description: A page., content: {text/html: {schema: {type: string}}}}

components:
  securitySchemes:
    apiKey: {type: http, scheme: bearer, description: Needed only if the service was started with keys.}

  parameters:
    Format:
      name: format
      in: query
      description: With `text` or `html` the answer is a statement for people. With `text`, a refusal is text too.
      schema: {type: string, enum: [json, text, html], default: json}

  responses:
    Malformed:
      description: Not JSON, a repeated key, a body cut short, an unknown format, or a batch that could lose rounds.
      content: &problem
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
        text/plain: {schema: {type: string}}
    Unauthorized: {description: The API key is missing or unknown., content: *problem}
    NotFound: {description: "There is no such thing, or batches are turned off.", content: *problem}
    TimedOut: {description: The body did not arrive in time., content: *problem}
    TooLarge: {description: "Over 64 KiB for one round; over 16 MiB or the limit of rounds for a batch.", content: *problem}
    Refused:
      description: A wrong shape or value (`invalid-request`), or play that breaks the rules (`rule-violation`).
      content: *problem

  schemas:
    Round:
      type: object
      additionalProperties: false
      required: [ruleset, table, dealer, boxes]
      properties:
        round_id: {$ref: "#/components/schemas/Name"}
        ruleset: {$ref: "#/components/schemas/RulesetChoice"}
        ruleset_digest:
          type: [string, "null"]
          pattern: "^\\s*[sS][hH][aA]256:[0-9a-fA-F]{64}\\s*$"
          description: Refuses the round, as `ruleset_changed`, if the ruleset no longer has this digest.
        currency: {$ref: "#/components/schemas/Name"}
        labels:
          type: [object, "null"]
          maxProperties: 20
          propertyNames: {maxLength: 128}
          additionalProperties: {$ref: "#/components/schemas/Name"}
        table: {$ref: "#/components/schemas/Table"}
        dealer: {$ref: "#/components/schemas/Dealer"}
        boxes: {type: array, minItems: 1, maxItems: 16, items: {$ref: "#/components/schemas/Box"}}

    Table:
      type: object
      additionalProperties: false
      required: [max_payout]
      properties:
        min_ante: {$ref: "#/components/schemas/OptionalStake"}
        max_ante: {$ref: "#/components/schemas/OptionalStake"}
        max_payout:
          description: The cap on one box's winnings.
          anyOf: [$ref: "#/components/schemas/Stake", const: none]

    Dealer:
      type: object
      additionalProperties: false
      required: [cards]
      properties:
        cards: {$ref: "#/components/schemas/FiveCards"}
        draws:
          description: Every card drawn for a bought game, in order.
          anyOf: [$ref: "#/components/schemas/SomeCards", type: "null"]
        replaced:
          description: The card given up for a bought game. It is checked if given.
          anyOf: [$ref: "#/components/schemas/WrittenCard", type: "null"]

    Box:
      type: object
      additionalProperties: false
      required: [box, ante, cards, actions]
      properties:
        box: {type: [integer, string], minimum: 1, maximum: 8, pattern: "^[1-8]$"}
        player: {$ref: "#/components/schemas/Name"}
        blind: {type: [boolean, "null"], default: false}
        ante: {$ref: "#/components/schemas/Stake"}
        bonus: {$ref: "#/components/schemas/OptionalStake"}
        cards: {$ref: "#/components/schemas/FiveCards"}
        actions: {type: array, maxItems: 16, items: {$ref: "#/components/schemas/Action"}}
        recorded: {$ref: "#/components/schemas/Recorded"}

    Action:
      oneOf:
        - title: buy_sixth
          type: object
          additionalProperties: false
          required: [type, card]
          properties: {type: {const: buy_sixth}, card: {$ref: "#/components/schemas/WrittenCard"}}
        - title: exchange
          type: object
          additionalProperties: false
          required: [type, discard, draw]
          properties:
            type: {const: exchange}
            discard: {$ref: "#/components/schemas/SomeCards"}
            draw: {$ref: "#/components/schemas/SomeCards"}
        - {title: fold, type: object, additionalProperties: false, required: [type], properties: {type: {const: fold}}}
        - title: bet
          type: object
          additionalProperties: false
          required: [type]
          properties: {type: {const: bet}, amount: {$ref: "#/components/schemas/OptionalStake"}}
        - title: insure
          type: object
          additionalProperties: false
          required: [type, amount]
          properties: {type: {const: insure}, amount: {$ref: "#/components/schemas/Stake"}}
        - {title: buy_game, type: object, additionalProperties: false, required: [type], properties: {type: {const: buy_game}}}

    Recorded:
      description: What the table really did, as exactly one of the three. Settlements ignore it.
      type: [object, "null"]
      additionalProperties: false
      minProperties: 1
      properties:
        net: &figure {type: [number, string, "null"], pattern: "^-?([0-9]+\\.?[0-9]*|\\.[0-9]+)$"}
        total_return: *figure
        payout: *figure

    Batch:
      description: Rounds. One that is not a valid `Round` is answered with an error line.
      type: array
      items: {anyOf: [$ref: "#/components/schemas/Round", {}]}

    PlayerQuestion:
      type: object
      additionalProperties: false
      required: [ruleset, cards, ante]
      properties:
        ruleset: {$ref: "#/components/schemas/RulesetChoice"}
        cards: {$ref: "#/components/schemas/SomeCards", minItems: 5, maxItems: 6}
        ante: {$ref: "#/components/schemas/Stake"}

    DealerQuestion:
      type: object
      additionalProperties: false
      required: [ruleset, cards]
      properties:
        ruleset: {$ref: "#/components/schemas/RulesetChoice"}
        cards: {$ref: "#/components/schemas/FiveCards"}
        draws: {anyOf: [$ref: "#/components/schemas/SomeCards", type: "null"]}

    Name:
      description: The caller's own text. A whole number goes out as a string.
      type: [string, integer, "null"]
      maxLength: 128
    Stake:
      description: Above zero and below 10^15, with at most 8 decimals. Read exactly, never as a float.
      type: [number, string]
      exclusiveMinimum: 0
      exclusiveMaximum: 1000000000000000
      pattern: "^([0-9]+\\.?[0-9]*|\\.[0-9]+)$"
      examples: ["12.50", 10]
    OptionalStake: {anyOf: [$ref: "#/components/schemas/Stake", type: "null"]}
    WrittenCard:
      description: Rank then suit, in either case, with T or 10 and a suit letter or symbol. `??` is unseen.
      type: string
      pattern: "^\\s*((10|[2-9TJQKAtjqka])([shdcSHDC]|[♠-♧][\uFE0E\uFE0F]?)|\\?\\?)\\s*$"
      examples: [Ah, "10♦"]
    SomeCards:
      description: A list of cards, or one string such as `Ah Kd`, `Ah,Kd` or `AhKd`.
      type: [array, string]
      maxItems: 16
      items: {$ref: "#/components/schemas/WrittenCard"}
    FiveCards: {$ref: "#/components/schemas/SomeCards", minItems: 5, maxItems: 5}

    RulesetChoice:
      anyOf:
        - {type: string, description: The name of a known ruleset., examples: [classic, alternate]}
        - $ref: "#/components/schemas/InlineRuleset"
    InlineRuleset:
      $ref: "#/components/schemas/Options"
      type: object
      unevaluatedProperties: false
      required: [extends]
      properties:
        extends: {type: string, examples: [classic, alternate]}
        name: {$ref: "#/components/schemas/Name"}
        description: {type: [string, integer, "null"], maxLength: 500}
    Options:
      type: object
      properties:
        max_boxes: {type: [integer, "null"], minimum: 1, maximum: 8}
        open_boxes_per_player: {type: [integer, "null"], minimum: 1, maximum: 8}
        blind_boxes_per_player: {type: [integer, "null"], minimum: 0, maximum: 8}
        offered_actions: &actions {type: [array, "null"], maxItems: 16, items: {enum: [buy_sixth, exchange, insure, buy_game]}}
        blind_actions: *actions
        exchange_min_cards: {type: [integer, "null"], minimum: 1, maximum: 5}
        exchange_max_cards: {type: [integer, "null"], minimum: 1, maximum: 5}
        exchange_fees: {type: [array, "null"], minItems: 1, maxItems: 8, items: {type: integer, minimum: 0, maximum: 100}}
        pay_table: {$ref: "#/components/schemas/PayTable", description: Given entries replace the base's; the rest stay.}
        ante_on_win: {enum: [returned, paid, paid_unless_drew, null]}
        second_combination: {enum: [any_hand, six_cards, never, null]}
        paired_straight: {enum: [two_straights, straight_and_pair, null]}
        buy_game_replaces: {enum: [highest, lowest, null]}
        buy_game_fee: {enum: [extra_ante, ante_forfeited, null]}
        buy_game_redraw: {enum: [same_rank, same_rank_once, unchanged_hand, never, null]}
        ante_after_failed_buy: {enum: [returned, paid, null]}
        insurance_min_antes: {type: [integer, "null"], minimum: 0, maximum: 100}
        insurance_max: {enum: [half_payout, full_payout, null]}
        insurance_if_dealer_qualifies: {enum: [lost, lost_only_on_win, null]}
        insurance_on_weak_hand: {enum: [refused, returned, null]}
        bonus_pay_table: {$ref: "#/components/schemas/PayTable", description: "Replaces the base's whole, and lists every category above its lowest."}
        bonus_on_fold: {enum: [settled, lost, null]}
        cap_covers_bonus: {type: [boolean, "null"]}
    PayTable:
      type: [object, "null"]
      propertyNames: {$ref: "#/components/schemas/PayingCategory"}
      additionalProperties: {type: [integer, "null"], minimum: 1, maximum: 1000000}
    RulesetEntry:
      type: object
      required: [name, description, digest]
      properties:
        name: {type: string}
        description: {type: [string, "null"]}
        digest: {$ref: "#/components/schemas/Digest"}

    Heading:
      type: object
      required: [round_id, currency, labels, round_digest, ruleset, version]
      properties:
        round_id: {type: [string, "null"]}
        currency: {type: [string, "null"]}
        labels: {type: object, additionalProperties: {type: string}}
        round_digest: {$ref: "#/components/schemas/Digest"}
        ruleset:
          type: object
          required: [name, digest]
          properties: {name: {type: string}, digest: {$ref: "#/components/schemas/Digest"}}
        version: {type: string}

    Settlement:
      $ref: "#/components/schemas/Heading"
      required: [table, dealer, boxes, players, totals]
      properties:
        table:
          type: object
          required: [min_ante, max_ante, max_payout]
          properties:
            min_ante: {$ref: "#/components/schemas/OptionalMoney"}
            max_ante: {$ref: "#/components/schemas/OptionalMoney"}
            max_payout: {anyOf: [$ref: "#/components/schemas/Money", const: none]}
        dealer:
          type: object
          required: [hand, qualifies, bought_game]
          properties:
            hand: {$ref: "#/components/schemas/Hand"}
            qualifies: {type: boolean}
            bought_game:
              type: [object, "null"]
              required: [replaced, draws, qualifies, hand]
              properties:
                replaced: {$ref: "#/components/schemas/Card"}
                draws: {$ref: "#/components/schemas/Cards"}
                qualifies: {type: boolean}
                hand: {$ref: "#/components/schemas/Hand"}
        boxes: {type: array, items: {$ref: "#/components/schemas/BoxSettlement"}}
        players:
          type: array
          items:
            $ref: "#/components/schemas/Totals"
            required: [player, boxes]
            properties:
              player: {type: [string, "null"]}
              boxes: {type: array, items: {type: integer}}
        totals: {$ref: "#/components/schemas/Totals"}

    BoxSettlement:
      $ref: "#/components/schemas/Totals"
      required: [box, player, outcome, hand, combinations, lines]
      properties:
        box: {type: integer}
        player: {type: [string, "null"]}
        outcome: {enum: [fold, no_game, win, push, lose]}
        hand: {anyOf: [$ref: "#/components/schemas/Hand", type: "null"], description: Null if a final card is unseen.}
        combinations: {$ref: "#/components/schemas/Combinations"}
        lines: {type: array, items: {$ref: "#/components/schemas/Line"}}

    Line:
      type: object
      required: [item, result, stake, odds, amount, rule, note]
      properties:
        item: {enum: [ante, bonus, sixth_card_fee, exchange_fee, bet, second_combination, insurance, buy_game_fee, cap]}
        result: {enum: [won, lost, returned, fee, adjustment]}
        stake: {$ref: "#/components/schemas/Money"}
        odds: {type: [integer, "null"], description: Null unless won.}
        amount: {$ref: "#/components/schemas/Money", description: What the line does to the player's money.}
        rule: {type: string, description: A stable id that the rules page explains.}
        note: {type: string, description: A sentence to read to the player.}
      examples:
        - {item: cap, result: adjustment, stake: "0.00", odds: null, amount: "-60.00", rule: max_payout, note: "Winnings of 210.00 are above the table's maximum payout of 150.00, so 60.00 is taken off."}

    Totals:
      type: object
      required: [staked, payout, cap_adjustment, total_return, net]
      properties:
        staked: {$ref: "#/components/schemas/Money", description: "The sum of the stakes, fees included."}
        payout: {$ref: "#/components/schemas/Money", description: The amounts won plus `cap_adjustment`.}
        cap_adjustment: {$ref: "#/components/schemas/Money"}
        total_return: {$ref: "#/components/schemas/Money", description: What a wallet that debited `staked` must credit.}
        net: {$ref: "#/components/schemas/Money", description: "`total_return` less `staked`."}

    Audit:
      $ref: "#/components/schemas/Heading"
      required: [verdict, violations, boxes, settlement]
      properties:
        verdict: {enum: [correct, mispaid, irregular]}
        violations: {$ref: "#/components/schemas/Errors"}
        boxes: {type: array, items: {$ref: "#/components/schemas/BoxAudit"}}
        settlement: {anyOf: [$ref: "#/components/schemas/Settlement", type: "null"], description: Null if the round is irregular.}

    BoxAudit:
      type: object
      required: [box, verdict, measure, recorded, expected, difference, stakes_checked, causes]
      properties:
        box: {type: integer}
        verdict: {enum: [correct, underpaid, overpaid, unchecked, irregular]}
        measure: {enum: [net, total_return, payout, null]}
        recorded: {$ref: "#/components/schemas/OptionalMoney"}
        expected: {$ref: "#/components/schemas/OptionalMoney"}
        difference: {$ref: "#/components/schemas/OptionalMoney", description: Recorded less expected.}
        stakes_checked: {type: boolean, description: "False for `payout`, which cannot show a lost stake left on the table."}
        causes:
          description: Each single mistake that gives exactly the recorded figure, the most specific first.
          type: array
          items:
            type: object
            required: [code, detail]
            properties: {code: {$ref: "#/components/schemas/CauseCode"}, detail: {type: string}}
    CauseCode:
      enum:
        [cap_not_applied, second_combination_missed, insurance_not_paid, insurance_taken_in_error,
         insurance_not_taken, bonus_not_paid, ante_paid_in_error, ante_not_paid, fee_not_taken, odds_on_ante,
         second_combination_not_due, wrong_odds, wrong_outcome, other_measure, other_ruleset]

    BatchLine:
      oneOf:
        - title: An answer
          type: object
          required: [index, result]
          properties:
            index: {type: integer}
            result: {anyOf: [$ref: "#/components/schemas/Settlement", $ref: "#/components/schemas/Audit"]}
        - title: A refusal
          type: object
          required: [index, line, round_id, error]
          properties:
            index: {type: integer}
            line: {type: integer, description: Where the round starts in the body.}
            round_id: {type: [string, "null"]}
            error: {$ref: "#/components/schemas/Problem"}
        - title: The last line
          type: object
          required: [summary]
          properties:
            summary: {$ref: "#/components/schemas/Summary"}
    Summary:
      description: Only audits have the fields after `errors`. A repeat is counted there and nowhere after.
      type: object
      required: [rounds, errors]
      properties:
        rounds: {type: integer}
        errors: {type: integer}
        repeats: {type: integer}
        correct: {type: integer}
        mispaid: {type: integer}
        irregular: {type: integer}
        causes: {type: object, additionalProperties: {type: integer}, description: "Mispaid boxes by cause, or as `unexplained`."}
        stakes_unchecked: {type: integer, description: Boxes recorded by `payout`.}
        currencies:
          type: array
          items:
            type: object
            required: [currency, underpaid, overpaid]
            properties:
              currency: {type: [string, "null"]}
              underpaid: {$ref: "#/components/schemas/Money"}
              overpaid: {$ref: "#/components/schemas/Money"}

    PlayerAdvice:
      type: object
      required: [hand, combinations, bet, bet_payout, insurance]
      properties:
        hand: {$ref: "#/components/schemas/Hand"}
        combinations: {$ref: "#/components/schemas/Combinations"}
        bet: {$ref: "#/components/schemas/Money"}
        bet_payout: {$ref: "#/components/schemas/Money", description: "On a win, before any cap."}
        insurance:
          description: Null if none is possible. A `min` of zero means any amount.
          type: [object, "null"]
          required: [min, max]
          properties: {min: {$ref: "#/components/schemas/Money"}, max: {$ref: "#/components/schemas/Money"}}
    DealerAdvice:
      type: object
      required: [hand, qualifies, replace, must_draw]
      properties:
        hand: {$ref: "#/components/schemas/Hand", description: A draw joins it only once it stands.}
        qualifies: {type: boolean}
        replace: {anyOf: [$ref: "#/components/schemas/Card", type: "null"], description: The card to give up if a game is bought.}
        must_draw: {type: boolean, description: The last draw does not stand.}

    Hand:
      type: object
      required: [cards, category, description]
      properties:
        cards: {$ref: "#/components/schemas/Cards", description: "The best five: the larger group first, then by rank, then by suit."}
        category: {anyOf: [const: nothing, $ref: "#/components/schemas/PayingCategory"]}
        description: {type: string, examples: [Queens full of sevens]}
    Combinations:
      description: What the ruleset would pay on a win, whatever the outcome.
      type: array
      maxItems: 2
      items:
        type: object
        required: [category, cards, odds]
        properties:
          category: {$ref: "#/components/schemas/PayingCategory"}
          cards: {$ref: "#/components/schemas/Cards"}
          odds: {type: integer}
    PayingCategory:
      enum: [ace_king, pair, two_pair, three_of_a_kind, straight, flush, full_house, four_of_a_kind, straight_flush, royal_flush]
    Card: {type: string, pattern: "^[2-9TJQKA][shdc]$", examples: [Td]}
    Cards: {type: array, items: {$ref: "#/components/schemas/Card"}}
    Money: {type: string, pattern: "^-?[0-9]+\\.[0-9]{2,8}$", examples: ["10.00", "-0.125"]}
    OptionalMoney: {anyOf: [$ref: "#/components/schemas/Money", type: "null"]}
    Digest: {type: string, pattern: "^sha256:[0-9a-f]{64}$"}

    Problem:
      description: RFC 9457. Only status 422 has `errors`.
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string, examples: [/problems/rule-violation]}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        errors: {$ref: "#/components/schemas/Errors"}
    Errors:
      type: array
      maxItems: 50
      items:
        type: object
        required: [code, pointer, detail]
        properties:
          code: {anyOf: [$ref: "#/components/schemas/ViolationCode", $ref: "#/components/schemas/InvalidCode"]}
          pointer: {type: string, description: A JSON Pointer into the request., examples: [/boxes/0/cards/2]}
          detail: {type: string}
    ViolationCode:
      enum:
        [duplicate_card, duplicate_box, too_many_boxes, too_many_open_boxes, too_many_blind_boxes,
         ante_out_of_limits, wrong_bet_amount, action_out_of_order, action_not_offered, action_not_allowed_blind,
         invalid_exchange, insurance_hand_too_weak, insurance_out_of_limits, bonus_not_offered,
         dealer_already_qualifies, invalid_dealer_draws, wrong_card_replaced]
    InvalidCode:
      enum:
        [card_needed, dealer_draws_missing, dealer_draws_unbought, missing_field, unknown_field, invalid_value,
         invalid_card, invalid_money, unknown_ruleset, impossible_ruleset, ruleset_changed, nothing_recorded]
