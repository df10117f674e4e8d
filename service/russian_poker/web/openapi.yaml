# Written for client generators, which between them cannot read: a rule beside a $ref, const, a
# list of types other than [TYPE, "null"], or a default in a body. Every object has a name.
# Where an empty list means more than a missing one, it is nullable: Java's client sends any other as [].
openapi: 3.1.0
info:
  title: russian-poker
  version: 2.0.0
  summary: Settles and audits rounds of the casino game Russian Poker, exactly.
  description: |
    Post a round and get back every line of its settlement. The service keeps no state, so a retry is safe.

    * The schemas give one form of each input. Their descriptions name the other spellings that are accepted.
    * A JSON body is read as JSON whatever its `Content-Type`. Any body may have `Content-Encoding: gzip`.
    * Unknown fields and repeated keys are refused. A field that is `null` is not given.
    * Ruleset names, action types, rulings and option values are matched without regard to case or outer spaces.
    * Sentences are in English or Russian, by `?lang=` or `Accept-Language`. The Russian is model-translated, and awaits a native reader.
    * A key may be held to approved rules. No other ruleset then exists for it, and other inline rules get a 403.
    * With `X-Dry-Run: 1`, a round is answered and logged as usual, but is not counted in the metrics of rounds.
    * Answers may gain members in later versions. They carry `X-Request-ID`: the caller's own if it is a plain token, else a new one.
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
      parameters: [$ref: "#/components/parameters/Format", $ref: "#/components/parameters/StatementBox", $ref: "#/components/parameters/Lang"]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Round"}
            example:
              round_id: T7-1042
              ruleset: classic
              currency: EUR
              labels: {table: "7", dealer: D-118}
              table: {min_ante: "5", max_ante: "100", max_payout: "150"}
              dealer: {cards: [Ah, Jd, 9c, 5s, 3h], draws: [9d]}
              boxes:
                - box: 1
                  player: P-1
                  ante: "10"
                  cards: [Qs, Qh, Qc, 7c, 2d]
                  actions:
                    - {type: buy_sixth, card: 7d}
                    - {type: bet}
                    - {type: insure, amount: "70"}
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
          headers: &worded
            Content-Language: {$ref: "#/components/headers/ContentLanguage"}
            Vary: {$ref: "#/components/headers/Vary"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Settlement"}
              examples: {answer: {$ref: "#/components/examples/settle"}}
            text/plain: {schema: {$ref: "#/components/schemas/Statement"}}
            text/html: {schema: {$ref: "#/components/schemas/Page"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "415": {$ref: "#/components/responses/UnsupportedEncoding"}
        "422": {$ref: "#/components/responses/Refused"}
        "431": {$ref: "#/components/responses/HeadersTooLarge"}
        "500": {$ref: "#/components/responses/Failed"}

  /v1/audits:
    post:
      tags: [Rounds]
      operationId: audit
      summary: Compare what a table paid with what was due
      description: A round that breaks its rules is a finding, with status 200. Any other needs `recorded` on at least one box.
      parameters: [$ref: "#/components/parameters/Format", $ref: "#/components/parameters/StatementBox", $ref: "#/components/parameters/Lang"]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Round"}
            example: &dispute
              round_id: T7-1043
              ruleset: classic
              table: {max_payout: "150"}
              dealer: {cards: [2c, 2d, 9h, 6s, 3c]}
              boxes:
                - box: 1
                  ante: "25"
                  cards: [Ks, Js, 8s, 7s, 4s]
                  actions: [{type: bet}]
                  recorded: {payout: "250"}
      responses:
        "200":
          description: The audit.
          headers: *worded
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Audit"}
              examples: {answer: {$ref: "#/components/examples/audit"}}
            text/plain: {schema: {$ref: "#/components/schemas/Statement"}}
            text/html: {schema: {$ref: "#/components/schemas/Page"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "415": {$ref: "#/components/responses/UnsupportedEncoding"}
        "422": {$ref: "#/components/responses/Refused"}
        "431": {$ref: "#/components/responses/HeadersTooLarge"}
        "500": {$ref: "#/components/responses/Failed"}

  /v1/check:
    post:
      tags: [Rounds]
      operationId: checkHand
      summary: Settle or audit one hand, from a flat form
      description: It audits if a payment is given, and settles if not.
      parameters:
        - name: format
          in: query
          required: true
          description: A program should say which it reads. Left out, as from curl, it is `text`.
          schema: {$ref: "#/components/schemas/Format"}
        - $ref: "#/components/parameters/Lang"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {$ref: "#/components/schemas/Row"}
            example: {ruleset: classic, max_payout: "1000", dealer_cards: AhKd9c5s3h, cards: QsQhQc7c2d, ante: "10", net: "40"}
      responses:
        "200":
          description: The audit, or the settlement.
          headers: *worded
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CheckedHand"}
              examples: {answer: {$ref: "#/components/examples/checkHand"}}
            text/plain:
              schema: {$ref: "#/components/schemas/Statement"}
              examples: {answer: {$ref: "#/components/examples/checkHandAsText"}}
            text/html: {schema: {$ref: "#/components/schemas/Page"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "415": {$ref: "#/components/responses/UnsupportedEncoding"}
        "422": {$ref: "#/components/responses/Refused"}
        "431": {$ref: "#/components/responses/HeadersTooLarge"}
        "500": {$ref: "#/components/responses/Failed"}

  /v1/settlements/batch:
    post:
      tags: [Rounds]
      operationId: settleBatch
      summary: Settle many rounds
      description: &batch |
        Send one JSON array, or objects one after another, as in JSON Lines. A round that is refused,
        or on which the service fails, gets an error line and costs no other. The last line is a
        summary; an answer without one was cut short.
      parameters: [$ref: "#/components/parameters/Lang"]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Batch"}
            example:
              - round_id: T7-1044
                ruleset: classic
                currency: EUR
                table: {max_payout: none}
                boxes: [{box: 1, ante: "10", cards: [Js, Th, 8d, 4c, 2c], actions: [{type: fold}]}]
              - round_id: T7-1045
                ruleset: classic
                table: {max_payout: none}
                boxes: [{box: 1, ante: "10", cards: [Js, Js, 8d, 4c, 2c], actions: [{type: fold}]}]
      responses:
        "200":
          description: A line for each round, in order, then the summary. Read each as a `SettlementBatchLine`.
          headers: *worded
          content:
            application/x-ndjson:
              schema: {$ref: "#/components/schemas/JsonLines"}
              x-line-schema: {$ref: "#/components/schemas/SettlementBatchLine"}
              examples: {answer: {$ref: "#/components/examples/settleBatch"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "415": {$ref: "#/components/responses/UnsupportedEncoding"}
        "431": {$ref: "#/components/responses/HeadersTooLarge"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/audits/batch:
    post:
      tags: [Rounds]
      operationId: auditBatch
      summary: Audit many rounds
      description: *batch
      parameters: [$ref: "#/components/parameters/Lang"]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Batch"}
            example:
              - *dispute
              - round_id: T7-1046
                ruleset: classic
                table: {max_ante: "100", max_payout: none}
                dealer: {cards: [2c, 2d, 9h, 6s, 3c]}
                boxes: [{box: 1, ante: "105", cards: [Qs, Qh, Qc, 7c, 2s], actions: [{type: bet}], recorded: {net: "630"}}]
      responses:
        "200":
          description: A line for each round, in order, then the summary. Read each as an `AuditBatchLine`.
          headers: *worded
          content:
            application/x-ndjson:
              schema: {$ref: "#/components/schemas/JsonLines"}
              x-line-schema: {$ref: "#/components/schemas/AuditBatchLine"}
              examples: {answer: {$ref: "#/components/examples/auditBatch"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "415": {$ref: "#/components/responses/UnsupportedEncoding"}
        "431": {$ref: "#/components/responses/HeadersTooLarge"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/Busy"}

  /v1/rounds/next:
    post:
      tags: [Live play]
      operationId: nextActions
      summary: What each box may do now, and what the dealer must
      description: |
        Send the round so far. Boxes may be undecided, and `dealer` missing or `face_down` until the hand
        is turned over. A fault in what has happened is refused as in a settlement; a gap in the record is
        listed in `missing`. No answer names or depends on a card that is face down, unless it is a duplicate,
        or a blind box that may exchange does not hold its discard.
      parameters: [$ref: "#/components/parameters/Lang"]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Round"}
            example:
              ruleset: classic
              table: {max_payout: "35"}
              boxes: [{box: 1, ante: "10", cards: [Qs, Qh, Qc, 7c, 2d], actions: []}]
      responses:
        "200":
          description: Where the round stands.
          headers: *worded
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RoundState"}
              examples: {answer: {$ref: "#/components/examples/nextActions"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "415": {$ref: "#/components/responses/UnsupportedEncoding"}
        "422": {$ref: "#/components/responses/Refused"}
        "431": {$ref: "#/components/responses/HeadersTooLarge"}
        "500": {$ref: "#/components/responses/Failed"}

  /v1/hands/player:
    post:
      tags: [Live play]
      operationId: playerHand
      summary: What a hand would pay, and may be insured for
      parameters: [$ref: "#/components/parameters/Lang"]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PlayerQuestion"}
            example: {ruleset: classic, table: {max_payout: "45"}, cards: [Qs, Qh, Qc, Ad, Kd], ante: "10"}
      responses:
        "200":
          description: The hand's worth.
          headers: *worded
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PlayerAdvice"}
              examples: {answer: {$ref: "#/components/examples/playerHand"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "415": {$ref: "#/components/responses/UnsupportedEncoding"}
        "422": {$ref: "#/components/responses/Refused"}
        "431": {$ref: "#/components/responses/HeadersTooLarge"}
        "500": {$ref: "#/components/responses/Failed"}

  /v1/hands/dealer:
    post:
      tags: [Live play]
      operationId: dealerHand
      summary: Whether the dealer qualifies, which card goes, and whether a draw stands
      parameters: [$ref: "#/components/parameters/Lang"]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DealerQuestion"}
            example: {ruleset: classic, cards: [Ah, Jd, 9c, 5s, 3h], draws: [As]}
      responses:
        "200":
          description: The dealer's hand as it now stands.
          headers: *worded
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DealerAdvice"}
              examples: {answer: {$ref: "#/components/examples/dealerHand"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TimedOut"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "415": {$ref: "#/components/responses/UnsupportedEncoding"}
        "422": {$ref: "#/components/responses/Refused"}
        "431": {$ref: "#/components/responses/HeadersTooLarge"}
        "500": {$ref: "#/components/responses/Failed"}

  /v1/rulesets:
    get:
      tags: [Rulesets]
      operationId: listRulesets
      summary: The rulesets that this service knows
      parameters: [$ref: "#/components/parameters/Lang"]
      responses:
        "200":
          description: The built-in rulesets, then the house's own.
          headers: *worded
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RulesetList"}
              examples: {answer: {$ref: "#/components/examples/listRulesets"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "431": {$ref: "#/components/responses/HeadersTooLarge"}
        "500": {$ref: "#/components/responses/Failed"}

  /v1/rulesets/{name}:
    get:
      tags: [Rulesets]
      operationId: getRuleset
      summary: One ruleset, with every option resolved, or its rules sheet
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}, example: alternate}
        - name: format
          in: query
          description: "`json` if left out. `text` gives the rules in plain sentences and then the options, and `html` a sheet to print. With `text`, a refusal is text too. With either, an unknown query parameter is refused."
          schema: {$ref: "#/components/schemas/Format"}
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: The ruleset.
          headers: *worded
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Ruleset"}
              examples: {answer: {$ref: "#/components/examples/getRuleset"}}
            text/plain: {schema: {$ref: "#/components/schemas/RulesSheet"}}
            text/html: {schema: {$ref: "#/components/schemas/Page"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "431": {$ref: "#/components/responses/HeadersTooLarge"}
        "500": {$ref: "#/components/responses/Failed"}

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
              schema: {$ref: "#/components/schemas/Health"}
              examples: {answer: {$ref: "#/components/examples/health"}}

  /metrics:
    get:
      tags: [Service]
      operationId: metrics
      summary: Prometheus metrics, summed over all workers
      security: []
      responses:
        "200":
          description: The metrics.
          content: {text/plain: {schema: {type: string, examples: ["# HELP russian_poker_…"]}}}

  /problems/{name}:
    get:
      tags: [Service]
      operationId: explainProblem
      summary: What a type of problem means
      security: []
      parameters:
        - {name: name, in: path, required: true, schema: {$ref: "#/components/schemas/ProblemName"}, example: rule-violation}
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: Its status, title and meaning.
          headers: *worded
          content:
            text/plain:
              schema: {type: string}
              examples: {answer: {$ref: "#/components/examples/explainProblem"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}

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
        "200": {description: A page., content: {text/html: {schema: {$ref: "#/components/schemas/Page"}}}}

  /:
    get:
      tags: [Service]
      operationId: disputePage
      summary: The dispute page
      security: []
      parameters: [$ref: "#/components/parameters/Lang"]
      responses:
        "200":
          description: A page.
          headers: *worded
          content: {text/html: {schema: {$ref: "#/components/schemas/Page"}}}
        "400": {$ref: "#/components/responses/Malformed"}

components:
  securitySchemes:
    apiKey: {type: http, scheme: bearer, description: Needed only if the service was started with keys.}

  parameters:
    Format:
      name: format
      in: query
      description: "`json` if left out. With `text` or `html` the answer is a statement for people. With `text`, a refusal is text too."
      schema: {$ref: "#/components/schemas/Format"}
    StatementBox:
      name: box
      in: query
      description: |
        With `format=text` or `html`, the statement for this box's player alone. With JSON it is refused, and
        so is a box that the round lacks.
      schema: {type: integer, minimum: 1, maximum: 8}
    Lang:
      name: lang
      in: query
      description: |
        The language of the answer's sentences: `en` or `ru`. Left out, `Accept-Language` decides, and then
        English. Codes, keys, amounts, cards and digests are the same in all. An unknown one is refused.
      schema: {type: string, examples: [en, ru]}

  headers:
    ContentLanguage: {description: The language of the sentences. A refusal has it too., schema: {type: string}}
    Vary: {description: "`Accept-Language`", schema: {type: string}}

  responses:
    Malformed:
      description: Not JSON, a repeated key, a body cut short, bad gzip, an unknown format or language, or a batch that could lose rounds.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/malformed-request
            title: The request cannot be read
            status: 400
            detail: This is not JSON. Expecting property name enclosed in double quotes at line 1, column 2.
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    Unauthorized:
      description: The API key is missing or unknown.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/unauthorized
            title: An API key is needed
            status: 401
            detail: "Send a known API key as: Authorization: Bearer KEY"
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    Forbidden:
      description: The rules were sent inline, and are not among those approved for this key.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/forbidden
            title: These rules are not approved
            status: 403
            detail: &not-approved These rules are not approved for this key. Their digest is sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a.
            errors:
              - {code: ruleset_not_allowed, pointer: /ruleset, detail: *not-approved}
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    NotFound:
      description: There is no such thing, or batches are turned off.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/not-found
            title: Not found
            status: 404
            detail: "There is no ruleset \"house\". Known: classic, alternate."
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    TimedOut:
      description: The body did not arrive in time.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/timeout
            title: The request took too long to arrive
            status: 408
            detail: The body arrived too slowly, or stopped.
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    TooLarge:
      description: Over 64 KiB for one round; over 16 MiB or the limit of rounds for a batch. A gzip body is measured once decoded.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/too-large
            title: The request is too large
            status: 413
            detail: The body of this route can be 64 KiB at most.
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    UriTooLong:
      description: The URI is too long.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/uri-too-long
            title: The URI is too long
            status: 414
            detail: The request line can be 4094 bytes at most.
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    UnsupportedEncoding:
      description: The `Content-Encoding` is not gzip.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/unsupported-encoding
            title: The content coding is not supported
            status: 415
            detail: Only gzip can be decoded, not "br".
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    Refused:
      description: A wrong shape or value (`invalid-request`), or play that breaks the rules (`rule-violation`).
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/rule-violation
            title: The round breaks its rules
            status: 422
            detail: "Js appears twice: as card 1 of box 1's hand and as card 2 of box 1's hand. A ruling can close the round."
            errors:
              - code: duplicate_card
                pointer: /boxes/0/cards/1
                detail: "Js appears twice: as card 1 of box 1's hand and as card 2 of box 1's hand."
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    HeadersTooLarge:
      description: The headers are too long, or too many.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/headers-too-large
            title: The headers are too large
            status: 431
            detail: The headers are too long, or too many.
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    Failed:
      description: The service failed, and nothing was settled.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/internal-error
            title: The service failed
            status: 500
            detail: Nothing was settled. Please report this.
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}
    Busy:
      description: The batch waited too long for its turn, and none of it was read.
      headers:
        Retry-After: {description: Seconds to wait before sending it again., schema: {type: integer}}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: /problems/busy
            title: The service is busy
            status: 503
            detail: Other batches are still ahead. This one was not read.
        text/plain: {schema: {$ref: "#/components/schemas/Refusal"}}

  schemas:
    # Requests

    Round:
      description: "`dealer` may be left out if no money depends on it: no box in play bet, or staked a `dealer_bonus`."
      type: object
      additionalProperties: false
      required: [ruleset, table, boxes]
      properties:
        round_id: {$ref: "#/components/schemas/Text"}
        ruleset: {$ref: "#/components/schemas/RulesetChoice"}
        ruleset_digest:
          description: Refuses the round, as `ruleset_changed`, if the ruleset no longer has this digest.
          type: string
          pattern: "^sha256:[0-9a-f]{64}$"
        currency: {$ref: "#/components/schemas/Text"}
        labels: {$ref: "#/components/schemas/Labels"}
        table: {$ref: "#/components/schemas/Table"}
        dealer: {$ref: "#/components/schemas/Dealer"}
        boxes: {type: array, minItems: 1, maxItems: 16, items: {$ref: "#/components/schemas/Box"}}
        ruling: {$ref: "#/components/schemas/RoundRuling"}
        reason: {$ref: "#/components/schemas/Reason"}

    Table:
      description: The bonus limits hold for each of a box's two bonuses. A minimum of zero is none.
      type: object
      additionalProperties: false
      required: [max_payout]
      properties:
        min_ante: {$ref: "#/components/schemas/Stake"}
        max_ante: {$ref: "#/components/schemas/Stake"}
        min_bonus: {$ref: "#/components/schemas/Stake"}
        max_bonus: {$ref: "#/components/schemas/Stake"}
        max_payout:
          description: The cap on one box's winnings, written like a stake, or `none`.
          type: string
          pattern: "^([0-9]{1,15}(\\.[0-9]{1,8})?|none)$"
          examples: ["2500", none]

    Dealer:
      description: |
        `cards` are the five first dealt. For a bought game, `draws` is every card drawn, in order, and
        `replaced` is the card given up, which is checked if given. In a void round nothing is checked.
      type: object
      additionalProperties: false
      properties:
        cards: {$ref: "#/components/schemas/DealtCards"}
        draws: {$ref: "#/components/schemas/DealtCards"}
        replaced: {$ref: "#/components/schemas/DealtCard"}
        face_down:
          description: The cards are known and not yet shown. `/v1/rounds/next` checks them for duplicates, and otherwise answers as if there were no `dealer`. Settlements and digests ignore this.
          type: boolean

    Box:
      description: |
        `cards` are the five first dealt. A void or forfeit box needs neither them nor `actions`, and an
        instant hand takes no action. `bonus` is staked on the box's hand and `dealer_bonus` on the dealer's; zero is none.
      type: object
      additionalProperties: false
      required: [box, ante]
      properties:
        box: {type: integer, minimum: 1, maximum: 8, description: Its number. A digit in a string is accepted too.}
        player: {$ref: "#/components/schemas/Text"}
        blind: {type: boolean, description: True for a box played face down.}
        ante: {$ref: "#/components/schemas/Stake"}
        bonus: {$ref: "#/components/schemas/Stake"}
        dealer_bonus: {$ref: "#/components/schemas/Stake"}
        cards: {$ref: "#/components/schemas/DealtCards"}
        actions: {type: [array, "null"], maxItems: 16, items: {$ref: "#/components/schemas/Action"}, description: In the order taken.}
        ruling: {$ref: "#/components/schemas/Ruling"}
        reason: {$ref: "#/components/schemas/Reason"}
        recorded: {$ref: "#/components/schemas/Recorded"}

    Action:
      oneOf:
        - $ref: "#/components/schemas/BuySixth"
        - $ref: "#/components/schemas/Exchange"
        - $ref: "#/components/schemas/Fold"
        - $ref: "#/components/schemas/Bet"
        - $ref: "#/components/schemas/Insure"
        - $ref: "#/components/schemas/BuyGame"
      discriminator:
        propertyName: type
        mapping:
          buy_sixth: "#/components/schemas/BuySixth"
          exchange: "#/components/schemas/Exchange"
          fold: "#/components/schemas/Fold"
          bet: "#/components/schemas/Bet"
          insure: "#/components/schemas/Insure"
          buy_game: "#/components/schemas/BuyGame"
    BuySixth:
      type: object
      additionalProperties: false
      required: [type, card]
      properties:
        type: {type: string, enum: [buy_sixth]}
        card: {$ref: "#/components/schemas/DealtCard"}
    Exchange:
      type: object
      additionalProperties: false
      required: [type, discard, draw]
      properties:
        type: {type: string, enum: [exchange]}
        discard: {$ref: "#/components/schemas/DealtCards"}
        draw: {$ref: "#/components/schemas/DealtCards"}
    Fold:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, enum: [fold]}
    Bet:
      description: The `amount` is checked if given.
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, enum: [bet]}
        amount: {$ref: "#/components/schemas/Stake"}
    Insure:
      type: object
      additionalProperties: false
      required: [type, amount]
      properties:
        type: {type: string, enum: [insure]}
        amount: {$ref: "#/components/schemas/Stake"}
    BuyGame:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, enum: [buy_game]}

    Ruling:
      description: |
        A supervisor's decision. `stands`: the stakes play as placed. `trim`: each plays up to its limit,
        and the excess comes back, as does a bonus that is not offered or the fee for a game bought against a
        qualifying hand. `void`: every stake and fee comes back. `forfeit`: all are lost.
        In a request, an empty one is not given.
      type: string
      enum: [stands, trim, void, forfeit]
    RoundRuling: {type: string, enum: [void], description: "A void round voids every box, whatever the box's own ruling."}
    Reason: {type: string, maxLength: 500, description: Why the ruling was made. It is echoed and is not in the digest.}

    Recorded:
      description: What the table really did, as exactly one of the three. Settlements ignore it.
      type: object
      additionalProperties: false
      properties:
        net: {$ref: "#/components/schemas/Figure"}
        total_return: {$ref: "#/components/schemas/Figure"}
        payout: {$ref: "#/components/schemas/Figure"}

    Batch: {type: array, items: {$ref: "#/components/schemas/Round"}}

    # Swagger UI fills a form from each field's example, and with "string" where there is none.
    Row:
      description: |
        A round of one box. Each field means what it does in a `Round`, and a blank one is not given.
        Names match whatever their case, spaces or hyphens. The payment is the first that is given of
        `net`, `total_return` and `payout`. `discard_2` and `draw_2` are a second exchange, and so on.
      type: object
      additionalProperties: false
      required: [ruleset, max_payout, ante]
      properties:
        round_id: {$ref: "#/components/schemas/Cell"}
        ruleset: {type: string, examples: [classic]}
        ruleset_digest: {$ref: "#/components/schemas/Cell"}
        currency: {$ref: "#/components/schemas/Cell"}
        max_payout: {type: string, description: "An amount, or `none`.", examples: ["1000"]}
        min_ante: {$ref: "#/components/schemas/Cell"}
        max_ante: {$ref: "#/components/schemas/Cell"}
        min_bonus: {$ref: "#/components/schemas/Cell"}
        max_bonus: {$ref: "#/components/schemas/Cell"}
        dealer_cards: {type: string, examples: [AhKd9c5s3h]}
        dealer_draws: {$ref: "#/components/schemas/Cell"}
        round_ruling: {$ref: "#/components/schemas/Cell"}
        box: {type: string, description: 1 if left out., examples: [""]}
        player: {$ref: "#/components/schemas/Cell"}
        blind: {type: string, description: "`yes` or `no`.", examples: [""]}
        ante: {type: string, examples: ["10"]}
        bonus: {$ref: "#/components/schemas/Cell"}
        dealer_bonus: {$ref: "#/components/schemas/Cell"}
        cards: {type: string, description: "Five, or six if the last is the sixth card.", examples: [QsQhQc7c2d]}
        sixth_card: {$ref: "#/components/schemas/Cell"}
        discard: {$ref: "#/components/schemas/Cell"}
        draw: {$ref: "#/components/schemas/Cell"}
        bet: {type: string, description: "Its amount, `yes` or `fold`. Left out it is `yes`, except on a hand that is paid at once. Blank, it is a fold.", examples: ["yes"]}
        insurance: {type: string, description: Its amount., examples: [""]}
        buy_game: {type: string, description: "`yes` or `no`.", examples: [""]}
        ruling: {$ref: "#/components/schemas/Cell"}
        reason: {$ref: "#/components/schemas/Cell"}
        net: {type: string, examples: ["40"]}
        total_return: {$ref: "#/components/schemas/Cell"}
        payout: {$ref: "#/components/schemas/Cell"}
        discard_2: {$ref: "#/components/schemas/Cell"}
        draw_2: {$ref: "#/components/schemas/Cell"}
        discard_3: {$ref: "#/components/schemas/Cell"}
        draw_3: {$ref: "#/components/schemas/Cell"}
        discard_4: {$ref: "#/components/schemas/Cell"}
        draw_4: {$ref: "#/components/schemas/Cell"}
        discard_5: {$ref: "#/components/schemas/Cell"}
        draw_5: {$ref: "#/components/schemas/Cell"}
        discard_6: {$ref: "#/components/schemas/Cell"}
        draw_6: {$ref: "#/components/schemas/Cell"}
        discard_7: {$ref: "#/components/schemas/Cell"}
        draw_7: {$ref: "#/components/schemas/Cell"}
        discard_8: {$ref: "#/components/schemas/Cell"}
        draw_8: {$ref: "#/components/schemas/Cell"}
    Cell: {type: string, examples: [""]}

    PlayerQuestion:
      description: Five or six cards. With a `table`, the answer says how much insurance its cap would let be paid.
      type: object
      additionalProperties: false
      required: [ruleset, cards, ante]
      properties:
        ruleset: {$ref: "#/components/schemas/RulesetChoice"}
        table: {$ref: "#/components/schemas/Table"}
        cards: {$ref: "#/components/schemas/DealtCards"}
        ante: {$ref: "#/components/schemas/Stake"}

    DealerQuestion:
      description: The five cards first dealt, and any drawn since.
      type: object
      additionalProperties: false
      required: [ruleset, cards]
      properties:
        ruleset: {$ref: "#/components/schemas/RulesetChoice"}
        cards: {$ref: "#/components/schemas/DealtCards"}
        draws: {$ref: "#/components/schemas/DealtCards"}

    Text: {type: string, maxLength: 128, description: "The caller's own text. A whole number is accepted too, and comes back as a string."}
    Labels:
      description: Named texts, such as the dealer. They are echoed in key order.
      type: object
      maxProperties: 20
      additionalProperties: {type: string, maxLength: 128}
    Stake:
      description: Above zero and below 10^15, with at most 8 decimals. A JSON number is accepted too, and is read exactly.
      type: string
      pattern: "^[0-9]{1,15}(\\.[0-9]{1,8})?$"
      examples: ["12.50"]
    Figure:
      description: It may be zero, and a `net` may be negative. A JSON number is accepted too, and is read exactly.
      type: string
      pattern: "^-?[0-9]{1,22}(\\.[0-9]{1,8})?$"
      examples: ["-12.50"]
    DealtCard:
      description: Rank then suit, or `??` if unseen. Either case, `10` and suit symbols are accepted too.
      type: string
      pattern: "^([2-9TJQKA][shdc]|\\?\\?)$"
      examples: [Td]
    DealtCards:
      description: One string, such as `Ah Kd`, `Ah,Kd` or `AhKd`, is accepted too.
      type: array
      maxItems: 16
      items: {$ref: "#/components/schemas/DealtCard"}
    Format: {type: string, enum: [json, text, html]}

    # Rulesets

    RulesetChoice:
      oneOf:
        - {type: string, description: The name of a known ruleset., examples: [classic]}
        - $ref: "#/components/schemas/InlineRuleset"

    InlineRuleset:
      description: |
        The options that differ from a known ruleset. Entries of `pay_table` replace the base's one by
        one. Any other table replaces the base's whole, and lists every poker category above its lowest.
      type: object
      additionalProperties: false
      required: [extends]
      properties:
        extends: {type: string, description: The name of a known ruleset., examples: [classic]}
        name: {$ref: "#/components/schemas/Text"}
        description: {type: string, maxLength: 500}
        max_boxes: {type: integer, minimum: 1, maximum: 8}
        open_boxes_per_player: {type: integer, minimum: 1, maximum: 8}
        blind_boxes_per_player: {type: integer, minimum: 0, maximum: 8}
        equal_antes: {type: boolean}
        adjacent_boxes: {type: boolean}
        offered_actions: {type: [array, "null"], maxItems: 16, items: {$ref: "#/components/schemas/OptionalAction"}}
        blind_actions: {type: [array, "null"], maxItems: 16, items: {$ref: "#/components/schemas/OptionalAction"}}
        exchange_min_cards: {type: integer, minimum: 1, maximum: 5}
        exchange_max_cards: {type: integer, minimum: 1, maximum: 5}
        exchange_fees: {type: [array, "null"], minItems: 1, maxItems: 8, items: {type: integer, minimum: 0, maximum: 100}}
        pay_table: {$ref: "#/components/schemas/PayTable"}
        no_game_pay_table: {$ref: "#/components/schemas/PayTable"}
        instant_pay_table: {$ref: "#/components/schemas/PayTable"}
        ante_on_win: {$ref: "#/components/schemas/AnteOnWin"}
        second_combination: {$ref: "#/components/schemas/SecondCombination"}
        paired_straight: {$ref: "#/components/schemas/PairedStraight"}
        buy_game_replaces: {$ref: "#/components/schemas/BuyGameReplaces"}
        buy_game_fee: {$ref: "#/components/schemas/BuyGameFee"}
        buy_game_redraw: {$ref: "#/components/schemas/BuyGameRedraw"}
        buy_game_when_insured: {type: boolean}
        ante_after_failed_buy: {$ref: "#/components/schemas/AnteAfterFailedBuy"}
        insurance_min_antes: {type: integer, minimum: 0, maximum: 100}
        insurance_max: {$ref: "#/components/schemas/InsuranceMax"}
        insurance_covers: {$ref: "#/components/schemas/InsuranceCovers"}
        insurance_if_dealer_qualifies: {$ref: "#/components/schemas/InsuranceIfDealerQualifies"}
        insurance_on_weak_hand: {$ref: "#/components/schemas/InsuranceOnWeakHand"}
        bonus_pay_table: {$ref: "#/components/schemas/BonusPayTable"}
        sixth_card_bonus_pay_table: {$ref: "#/components/schemas/PayTable"}
        dealer_bonus_offered: {type: boolean}
        bonus_on_fold: {$ref: "#/components/schemas/BonusOnFold"}
        cap_covers_bonus: {type: boolean}

    Options:
      type: object
      required:
        [max_boxes, open_boxes_per_player, blind_boxes_per_player, equal_antes, adjacent_boxes, offered_actions,
         blind_actions, exchange_min_cards, exchange_max_cards, exchange_fees, pay_table, no_game_pay_table,
         instant_pay_table, ante_on_win, second_combination, paired_straight, buy_game_replaces, buy_game_fee,
         buy_game_redraw, buy_game_when_insured, ante_after_failed_buy, insurance_min_antes, insurance_max,
         insurance_covers, insurance_if_dealer_qualifies, insurance_on_weak_hand, bonus_pay_table,
         sixth_card_bonus_pay_table, dealer_bonus_offered, bonus_on_fold, cap_covers_bonus]
      properties:
        max_boxes: {type: integer, minimum: 1, maximum: 8}
        open_boxes_per_player: {type: integer, minimum: 1, maximum: 8}
        blind_boxes_per_player: {type: integer, minimum: 0, maximum: 8}
        equal_antes: {type: boolean}
        adjacent_boxes: {type: boolean}
        offered_actions: {type: array, maxItems: 16, items: {$ref: "#/components/schemas/OptionalAction"}}
        blind_actions: {type: array, maxItems: 16, items: {$ref: "#/components/schemas/OptionalAction"}}
        exchange_min_cards: {type: integer, minimum: 1, maximum: 5}
        exchange_max_cards: {type: integer, minimum: 1, maximum: 5}
        exchange_fees: {type: array, minItems: 1, maxItems: 8, items: {type: integer, minimum: 0, maximum: 100}}
        pay_table: {$ref: "#/components/schemas/PayTable"}
        no_game_pay_table: {$ref: "#/components/schemas/PayTable"}
        instant_pay_table: {$ref: "#/components/schemas/PayTable"}
        ante_on_win: {$ref: "#/components/schemas/AnteOnWin"}
        second_combination: {$ref: "#/components/schemas/SecondCombination"}
        paired_straight: {$ref: "#/components/schemas/PairedStraight"}
        buy_game_replaces: {$ref: "#/components/schemas/BuyGameReplaces"}
        buy_game_fee: {$ref: "#/components/schemas/BuyGameFee"}
        buy_game_redraw: {$ref: "#/components/schemas/BuyGameRedraw"}
        buy_game_when_insured: {type: boolean}
        ante_after_failed_buy: {$ref: "#/components/schemas/AnteAfterFailedBuy"}
        insurance_min_antes: {type: integer, minimum: 0, maximum: 100}
        insurance_max: {$ref: "#/components/schemas/InsuranceMax"}
        insurance_covers: {$ref: "#/components/schemas/InsuranceCovers"}
        insurance_if_dealer_qualifies: {$ref: "#/components/schemas/InsuranceIfDealerQualifies"}
        insurance_on_weak_hand: {$ref: "#/components/schemas/InsuranceOnWeakHand"}
        bonus_pay_table: {$ref: "#/components/schemas/BonusPayTable"}
        sixth_card_bonus_pay_table: {$ref: "#/components/schemas/PayTable"}
        dealer_bonus_offered: {type: boolean}
        bonus_on_fold: {$ref: "#/components/schemas/BonusOnFold"}
        cap_covers_bonus: {type: boolean}

    OptionalAction: {type: string, enum: [buy_sixth, exchange, insure, buy_game]}
    AnteOnWin: {type: string, enum: [returned, paid, paid_unless_drew]}
    SecondCombination: {type: string, enum: [any_hand, six_cards, never]}
    PairedStraight: {type: string, enum: [two_straights, straight_and_pair]}
    BuyGameReplaces: {type: string, enum: [highest, lowest]}
    BuyGameFee: {type: string, enum: [extra_ante, ante_forfeited]}
    BuyGameRedraw: {type: string, enum: [same_rank, same_rank_once, unchanged_hand, never]}
    AnteAfterFailedBuy: {type: string, enum: [returned, paid]}
    InsuranceMax: {type: string, enum: [half_payout, full_payout]}
    InsuranceCovers: {type: string, enum: [both_combinations, first_combination]}
    InsuranceIfDealerQualifies: {type: string, enum: [lost, lost_only_on_win]}
    InsuranceOnWeakHand: {type: string, enum: [refused, returned]}
    BonusOnFold: {type: string, enum: [settled, lost]}

    PayTable:
      description: The odds, to 1, of each category that is paid.
      type: object
      additionalProperties: false
      properties:
        ace_king: {$ref: "#/components/schemas/Odds"}
        pair: {$ref: "#/components/schemas/Odds"}
        two_pair: {$ref: "#/components/schemas/Odds"}
        three_of_a_kind: {$ref: "#/components/schemas/Odds"}
        straight: {$ref: "#/components/schemas/Odds"}
        flush: {$ref: "#/components/schemas/Odds"}
        full_house: {$ref: "#/components/schemas/Odds"}
        four_of_a_kind: {$ref: "#/components/schemas/Odds"}
        straight_flush: {$ref: "#/components/schemas/Odds"}
        royal_flush: {$ref: "#/components/schemas/Odds"}
    BonusPayTable:
      description: A hand fits its poker category and any of the last four, and is paid the highest odds listed, once.
      type: object
      additionalProperties: false
      properties:
        ace_king: {$ref: "#/components/schemas/Odds"}
        pair: {$ref: "#/components/schemas/Odds"}
        two_pair: {$ref: "#/components/schemas/Odds"}
        three_of_a_kind: {$ref: "#/components/schemas/Odds"}
        straight: {$ref: "#/components/schemas/Odds"}
        flush: {$ref: "#/components/schemas/Odds"}
        full_house: {$ref: "#/components/schemas/Odds"}
        four_of_a_kind: {$ref: "#/components/schemas/Odds"}
        straight_flush: {$ref: "#/components/schemas/Odds"}
        royal_flush: {$ref: "#/components/schemas/Odds"}
        five_pictures: {$ref: "#/components/schemas/Odds"}
        ace_king_queen: {$ref: "#/components/schemas/Odds"}
        one_colour: {$ref: "#/components/schemas/Odds"}
        one_colour_straight: {$ref: "#/components/schemas/Odds"}
    Odds: {type: integer, minimum: 1, maximum: 1000000}

    RulesetList:
      type: object
      required: [rulesets]
      properties:
        rulesets: {type: array, items: {$ref: "#/components/schemas/RulesetEntry"}}
    RulesetEntry:
      type: object
      required: [name, description, digest]
      properties:
        name: {type: string}
        description: {type: [string, "null"]}
        digest: {$ref: "#/components/schemas/Digest"}
    Ruleset:
      type: object
      required: [name, description, digest, options, returns, warnings]
      properties:
        name: {type: string}
        description: {type: [string, "null"]}
        digest: {$ref: "#/components/schemas/Digest"}
        options: {$ref: "#/components/schemas/Options"}
        returns: {$ref: "#/components/schemas/SideBetReturns"}
        warnings: {type: array, items: {$ref: "#/components/schemas/RulesetWarning"}}
    SideBetReturns:
      description: Each side bet that the house offers.
      type: object
      properties:
        bonus: {$ref: "#/components/schemas/SideBetReturn"}
        dealer_bonus: {$ref: "#/components/schemas/SideBetReturn"}
    SideBetReturn:
      description: For the five cards dealt, before any cap, fold or sixth card.
      type: object
      required: [hands, net, percent]
      properties:
        hands: {type: integer, examples: [2598960]}
        net: {type: integer, format: int64, description: "The stakes won less those lost, over all the hands.", examples: [-139704]}
        percent: {type: string, pattern: "^[0-9]+\\.[0-9]{2}$", description: The part of the stake that comes back., examples: ["94.62"]}
    RulesetWarning:
      description: Something that a table could play, and that is more likely a slip.
      type: object
      required: [code, detail]
      properties:
        code: {$ref: "#/components/schemas/RulesetWarningCode"}
        detail: {type: string}
    RulesetWarningCode: {type: string, enum: [return_above_stake, odds_out_of_order, house_loses]}
    RulesetUsed:
      type: object
      required: [name, digest]
      properties:
        name: {type: string}
        digest: {$ref: "#/components/schemas/Digest"}

    # Settlements

    Settlement:
      type: object
      required: [round_id, currency, labels, round_digest, ruleset, version, ruling, reason, table, dealer, boxes, players, totals]
      properties:
        round_id: {type: [string, "null"]}
        currency: {type: [string, "null"]}
        labels: {$ref: "#/components/schemas/Labels"}
        round_digest: {$ref: "#/components/schemas/Digest"}
        ruleset: {$ref: "#/components/schemas/RulesetUsed"}
        version: {type: string}
        ruling: {anyOf: [$ref: "#/components/schemas/RoundRuling", type: "null"]}
        reason: {type: [string, "null"]}
        table: {$ref: "#/components/schemas/TableLimits"}
        dealer:
          description: Null in a void round, and if the dealer's cards were neither needed nor all given.
          anyOf: [$ref: "#/components/schemas/DealerResult", type: "null"]
        boxes: {type: array, items: {$ref: "#/components/schemas/BoxSettlement"}}
        players: {type: array, items: {$ref: "#/components/schemas/PlayerTotals"}}
        totals: {$ref: "#/components/schemas/Totals"}

    TableLimits:
      type: object
      required: [min_ante, max_ante, min_bonus, max_bonus, max_payout]
      properties:
        min_ante: {$ref: "#/components/schemas/OptionalMoney"}
        max_ante: {$ref: "#/components/schemas/OptionalMoney"}
        min_bonus: {$ref: "#/components/schemas/OptionalMoney"}
        max_bonus: {$ref: "#/components/schemas/OptionalMoney"}
        max_payout: {type: string, pattern: "^([0-9]+\\.[0-9]{2,8}|none)$", description: "Money, or `none`."}

    DealerResult:
      type: object
      required: [hand, qualifies, bought_game]
      properties:
        hand: {$ref: "#/components/schemas/Hand"}
        qualifies: {type: boolean}
        bought_game: {anyOf: [$ref: "#/components/schemas/BoughtGame", type: "null"]}
    BoughtGame:
      type: object
      required: [replaced, draws, qualifies, hand]
      properties:
        replaced: {$ref: "#/components/schemas/Card"}
        draws: {type: array, items: {$ref: "#/components/schemas/Card"}}
        qualifies: {type: boolean}
        hand: {$ref: "#/components/schemas/Hand"}

    BoxSettlement:
      description: The five figures are as in `Totals`.
      type: object
      required: [box, player, ruling, reason, outcome, hand, combinations, lines, staked, payout, cap_adjustment, total_return, net]
      properties:
        box: {type: integer}
        player: {type: [string, "null"]}
        ruling: {anyOf: [$ref: "#/components/schemas/Ruling", type: "null"]}
        reason: {type: [string, "null"]}
        outcome: {$ref: "#/components/schemas/Outcome"}
        hand:
          description: Null if a final card is unseen, or the box is void or forfeit.
          anyOf: [$ref: "#/components/schemas/Hand", type: "null"]
        combinations: {$ref: "#/components/schemas/Combinations"}
        lines: {type: array, items: {$ref: "#/components/schemas/Line"}}
        staked: {$ref: "#/components/schemas/Money"}
        payout: {$ref: "#/components/schemas/Money"}
        cap_adjustment: {$ref: "#/components/schemas/Money"}
        total_return: {$ref: "#/components/schemas/Money"}
        net: {$ref: "#/components/schemas/Money"}
    Outcome: {type: string, enum: [fold, no_game, win, push, lose, instant, void, forfeit]}

    Line:
      description: "`amount` is what the line does to the player's money."
      type: object
      required: [item, result, stake, odds, amount, rule, note]
      properties:
        item: {$ref: "#/components/schemas/LineItem"}
        result: {$ref: "#/components/schemas/LineResult"}
        stake: {$ref: "#/components/schemas/Money"}
        odds: {type: [integer, "null"], description: Null unless won.}
        amount: {$ref: "#/components/schemas/Money"}
        rule: {type: string, description: A stable id that the rules page explains.}
        note: {type: string, description: A sentence to read to the player. Its wording may change between versions.}
    LineItem:
      type: string
      enum: [ante, bonus, dealer_bonus, sixth_card_fee, exchange_fee, bet, second_combination, insurance, buy_game_fee, excess, cap]
    LineResult: {type: string, enum: [won, lost, returned, fee, adjustment]}

    Totals:
      description: |
        `staked` is all stakes and fees. `payout` is the winnings, after `cap_adjustment`. `total_return` is
        what a wallet that debited `staked` must credit, and `net` is `total_return` less `staked`.
      type: object
      required: [staked, payout, cap_adjustment, total_return, net]
      properties:
        staked: {$ref: "#/components/schemas/Money"}
        payout: {$ref: "#/components/schemas/Money"}
        cap_adjustment: {$ref: "#/components/schemas/Money"}
        total_return: {$ref: "#/components/schemas/Money"}
        net: {$ref: "#/components/schemas/Money"}
    PlayerTotals:
      description: The `Totals` of one player's boxes. A box with no player counts alone.
      type: object
      required: [player, boxes, staked, payout, cap_adjustment, total_return, net]
      properties:
        player: {type: [string, "null"]}
        boxes: {type: array, items: {type: integer}}
        staked: {$ref: "#/components/schemas/Money"}
        payout: {$ref: "#/components/schemas/Money"}
        cap_adjustment: {$ref: "#/components/schemas/Money"}
        total_return: {$ref: "#/components/schemas/Money"}
        net: {$ref: "#/components/schemas/Money"}

    # Audits

    Audit:
      type: object
      required: [round_id, currency, labels, round_digest, ruleset, version, ruling, reason, verdict, violations, boxes, settlement]
      properties:
        round_id: {type: [string, "null"]}
        currency: {type: [string, "null"]}
        labels: {$ref: "#/components/schemas/Labels"}
        round_digest: {$ref: "#/components/schemas/Digest"}
        ruleset: {$ref: "#/components/schemas/RulesetUsed"}
        version: {type: string}
        ruling: {anyOf: [$ref: "#/components/schemas/RoundRuling", type: "null"]}
        reason: {type: [string, "null"]}
        verdict: {$ref: "#/components/schemas/RoundVerdict"}
        violations: {type: array, maxItems: 50, items: {$ref: "#/components/schemas/Violation"}}
        boxes: {type: array, items: {$ref: "#/components/schemas/BoxAudit"}}
        settlement:
          description: Null if the round is irregular.
          anyOf: [$ref: "#/components/schemas/Settlement", type: "null"]
    RoundVerdict: {type: string, enum: [correct, mispaid, irregular]}

    BoxAudit:
      description: "`difference` is `recorded` less `expected`."
      type: object
      required: [box, ruling, reason, verdict, measure, recorded, expected, difference, stakes_checked, causes, rulings]
      properties:
        box: {type: integer}
        ruling: {anyOf: [$ref: "#/components/schemas/Ruling", type: "null"]}
        reason: {type: [string, "null"]}
        verdict: {$ref: "#/components/schemas/BoxVerdict"}
        measure: {anyOf: [$ref: "#/components/schemas/Measure", type: "null"]}
        recorded: {$ref: "#/components/schemas/OptionalMoney"}
        expected: {$ref: "#/components/schemas/OptionalMoney"}
        difference: {$ref: "#/components/schemas/OptionalMoney"}
        stakes_checked: {type: boolean, description: "False for `payout`, which cannot show a lost stake left on the table."}
        causes:
          description: Each single mistake that gives exactly the recorded figure, the most specific first.
          type: array
          items: {$ref: "#/components/schemas/Cause"}
        rulings:
          description: For an irregular box, each ruling that, put on this box alone, leaves no fault or gap touching it.
          type: array
          items: {$ref: "#/components/schemas/RulingFigure"}
    BoxVerdict: {type: string, enum: [correct, underpaid, overpaid, unchecked, irregular]}
    Measure: {type: string, enum: [net, total_return, payout]}

    Cause:
      type: object
      required: [code, detail]
      properties:
        code: {$ref: "#/components/schemas/CauseCode"}
        detail: {type: string}
    CauseCode:
      type: string
      enum:
        [cap_not_applied, ruling_not_followed, second_combination_missed, insurance_not_paid, insurance_taken_in_error,
         insurance_not_taken, bonus_not_paid, dealer_bonus_not_paid, instant_not_paid, no_game_odds_missed,
         ante_paid_in_error, ante_not_paid, fee_not_taken, odds_on_ante, second_combination_not_due,
         wrong_odds, wrong_outcome, other_measure]

    RulingFigure:
      description: What the box comes to under a ruling. `expected` and `difference` are in the recorded measure, and null if nothing was recorded.
      type: object
      required: [ruling, net, expected, difference]
      properties:
        ruling: {$ref: "#/components/schemas/Ruling"}
        net: {$ref: "#/components/schemas/Money"}
        expected: {$ref: "#/components/schemas/OptionalMoney"}
        difference: {$ref: "#/components/schemas/OptionalMoney"}

    Violation:
      type: object
      required: [code, pointer, detail]
      properties:
        code: {$ref: "#/components/schemas/ViolationCode"}
        pointer: {$ref: "#/components/schemas/Pointer"}
        detail: {type: string}
    ViolationCode:
      type: string
      enum:
        [duplicate_card, duplicate_box, too_many_boxes, too_many_open_boxes, too_many_blind_boxes, unequal_antes,
         boxes_not_adjacent, ante_out_of_limits, bonus_out_of_limits, wrong_bet_amount, action_out_of_order,
         action_not_offered, action_not_allowed_blind, invalid_exchange, insurance_hand_too_weak,
         insurance_out_of_limits, bonus_not_offered, dealer_already_qualifies, invalid_dealer_draws,
         wrong_card_replaced]

    CheckedHand:
      oneOf: [$ref: "#/components/schemas/Audit", $ref: "#/components/schemas/Settlement"]

    # Batches

    JsonLines: {type: string, format: binary, description: One JSON object on each line.}
    SettlementBatchLine:
      description: &batchLine "`index` and `result`; or `index`, `line`, `round_id` and `error`; or, last of all, `summary`."
      type: object
      properties:
        index: {type: integer, description: "The round's place in the batch, from 0."}
        result: {$ref: "#/components/schemas/Settlement"}
        line: {type: integer, description: Where the round starts in the body.}
        round_id: {type: [string, "null"]}
        error: {$ref: "#/components/schemas/Problem"}
        summary: {$ref: "#/components/schemas/SettlementSummary"}
    AuditBatchLine:
      description: *batchLine
      type: object
      properties:
        index: {type: integer, description: "The round's place in the batch, from 0."}
        result: {$ref: "#/components/schemas/Audit"}
        line: {type: integer, description: Where the round starts in the body.}
        round_id: {type: [string, "null"]}
        error: {$ref: "#/components/schemas/Problem"}
        summary: {$ref: "#/components/schemas/AuditSummary"}

    SettlementSummary:
      type: object
      required: [rounds, errors, repeats, currencies]
      properties:
        rounds: {type: integer}
        errors: {type: integer}
        repeats: {type: integer, description: Rounds identical to an earlier one with the same id. They are totalled once.}
        currencies: {type: array, items: {$ref: "#/components/schemas/CurrencyTotals"}}
    CurrencyTotals:
      description: The `Totals` of the rounds in one currency.
      type: object
      required: [currency, staked, payout, cap_adjustment, total_return, net]
      properties:
        currency: {type: [string, "null"]}
        staked: {$ref: "#/components/schemas/Money"}
        payout: {$ref: "#/components/schemas/Money"}
        cap_adjustment: {$ref: "#/components/schemas/Money"}
        total_return: {$ref: "#/components/schemas/Money"}
        net: {$ref: "#/components/schemas/Money"}

    AuditSummary:
      description: Only the command's `--by` gives `groups`, `patterns` and `screens`.
      type: object
      required: [rounds, errors, repeats, conflicts, reused_ids, correct, mispaid, irregular, causes, stakes_unchecked, unchecked_boxes, currencies]
      properties:
        rounds: {type: integer}
        errors: {type: integer}
        repeats: {type: integer, description: Records identical to an earlier one with the same id. They are totalled once.}
        conflicts:
          description: Records with the id and dealer's cards of an earlier one, but another digest, figure or label. Only the first is totalled.
          type: integer
        reused_ids: {type: integer, description: "Rounds with the id of an earlier one and other dealer's cards or, with no card seen, another date or table. They are totalled as usual."}
        correct: {type: integer}
        mispaid: {type: integer}
        irregular: {type: integer}
        causes: {$ref: "#/components/schemas/CauseCounts"}
        stakes_unchecked: {type: integer, description: Boxes recorded by `payout`.}
        unchecked_boxes: {type: integer, description: Boxes with nothing recorded.}
        currencies: {type: array, items: {$ref: "#/components/schemas/CurrencyAudit"}}
        groups: {type: array, items: {$ref: "#/components/schemas/Group"}}
        patterns: {type: array, items: {$ref: "#/components/schemas/MispayPattern"}, description: The strongest first.}
        screens: {type: array, items: {$ref: "#/components/schemas/Screen"}, description: The strongest first.}
    CauseCounts:
      description: Mispaid boxes by `CauseCode`, or as `unexplained`. A box that fits several counts once, under the most specific, and never under `other_measure`.
      type: object
      additionalProperties: {type: integer}
    CurrencyAudit:
      description: |
        `staked` is the turnover of the boxes that could be settled, and `house_due` is minus the net due on
        them. `irregular_underpaid` is what irregular boxes were paid below the harshest of their `rulings`.
        `irregular_overpaid` is what those that could stand or be trimmed were paid above the most generous.
        `unverified` is what the other irregular boxes were paid above a void.
      type: object
      required: [currency, staked, underpaid, overpaid, irregular_overpaid, unverified, house_due, irregular_underpaid]
      properties:
        currency: {type: [string, "null"]}
        staked: {$ref: "#/components/schemas/Money"}
        underpaid: {$ref: "#/components/schemas/Money"}
        overpaid: {$ref: "#/components/schemas/Money"}
        irregular_overpaid: {$ref: "#/components/schemas/Money"}
        unverified: {$ref: "#/components/schemas/Money"}
        house_due: {$ref: "#/components/schemas/Money"}
        irregular_underpaid: {$ref: "#/components/schemas/Money"}
    Group:
      type: object
      required: [by, currency, boxes, staked, underpaid_boxes, overpaid_boxes, underpaid, overpaid]
      properties:
        by: {$ref: "#/components/schemas/Who"}
        currency: {type: [string, "null"]}
        boxes: {type: integer}
        staked: {$ref: "#/components/schemas/Money"}
        underpaid_boxes: {type: integer}
        overpaid_boxes: {type: integer}
        underpaid: {$ref: "#/components/schemas/Money"}
        overpaid: {$ref: "#/components/schemas/Money"}
        decisions: {$ref: "#/components/schemas/Decisions"}
    Decisions:
      description: Only with the command's `--up-card`. What the choices of a group's open boxes cost against best play.
      type: object
      required: [boxes, antes, unseen, cost]
      properties:
        boxes: {type: integer, description: "Those that were sound, and seen with their up card."}
        antes: {$ref: "#/components/schemas/Money"}
        unseen: {type: integer, description: Open boxes whose cards or up card the log does not give.}
        cost: {type: number, description: "An estimate in the group's currency, before any cap."}
    MispayPattern:
      description: Mispayments that chance does not explain, and so worth a look.
      type: object
      required: [who, direction, rounds, mispaid, expected, p]
      properties:
        who: {$ref: "#/components/schemas/Who"}
        direction: {$ref: "#/components/schemas/Direction"}
        rounds: {type: integer}
        mispaid: {type: integer}
        expected: {type: number, description: Mispaid rounds at the others' rate.}
        p: {type: number, description: Corrected for the number of tests.}
    Screen:
      description: Cards that were luckier than chance allows, however they were paid.
      type: object
      required: [kind, who, count, of, expected, p]
      properties:
        kind: {$ref: "#/components/schemas/ScreenKind"}
        who: {$ref: "#/components/schemas/Who"}
        count: {type: integer, description: The lucky boxes or rounds.}
        of: {type: integer, description: Those that could have been.}
        expected: {type: number, description: The count at the highest rate that chance allows.}
        p: {type: number, description: Corrected for the number of tests.}
    ScreenKind: {type: string, enum: [strong_deals, strong_dealer_hands, lucky_bluffs, lucky_folds]}
    Who:
      description: The value of each `--by` key.
      type: object
      additionalProperties: {type: [string, "null"]}
    Direction: {type: string, enum: [overpaid, underpaid]}

    # Live play

    RoundState:
      type: object
      required: [complete, missing, dealer, boxes]
      properties:
        complete:
          description: This body would settle, and needs no card of the dealer's that is face down. Settle once the players have also declined what is still allowed.
          type: boolean
        missing: {type: array, items: {$ref: "#/components/schemas/Fault"}, description: The gaps in the record that keep it from settling.}
        dealer: {$ref: "#/components/schemas/DealerState"}
        boxes: {type: array, items: {$ref: "#/components/schemas/BoxState"}, description: In order of number.}

    DealerState:
      type: object
      required: [needs, replace]
      properties:
        needs: {anyOf: [$ref: "#/components/schemas/DealerNeed", type: "null"]}
        replace:
          description: The card that goes, while `needs` is `draw`.
          anyOf: [$ref: "#/components/schemas/Card", type: "null"]
    DealerNeed:
      description: "`cards` when no box must act and money depends on them; `draw` when a game is bought and no draw stands yet."
      type: string
      enum: [cards, draw]

    BoxState:
      description: "`staked` is what a wallet should have debited so far. A blind box gives nothing away."
      type: object
      required: [box, cards, hand, combinations, staked, must_act, instant, allowed]
      properties:
        box: {type: integer}
        cards: {type: array, items: {$ref: "#/components/schemas/DealtCard"}, description: "Those held now. A blind box's are `??`."}
        hand: {anyOf: [$ref: "#/components/schemas/Hand", type: "null"]}
        combinations: {$ref: "#/components/schemas/Combinations"}
        staked: {$ref: "#/components/schemas/Money"}
        must_act: {type: boolean, description: "The box is in play, is not instant, and has yet to bet or fold."}
        instant: {type: boolean, description: "The hand dealt is paid at once, and takes no action."}
        allowed: {type: array, items: {$ref: "#/components/schemas/Offer"}, description: Every action that it may take now.}

    Offer:
      oneOf:
        - $ref: "#/components/schemas/PlainOffer"
        - $ref: "#/components/schemas/ExchangeOffer"
        - $ref: "#/components/schemas/InsuranceOffer"
      discriminator:
        propertyName: type
        mapping:
          buy_sixth: "#/components/schemas/PlainOffer"
          exchange: "#/components/schemas/ExchangeOffer"
          fold: "#/components/schemas/PlainOffer"
          bet: "#/components/schemas/PlainOffer"
          insure: "#/components/schemas/InsuranceOffer"
          buy_game: "#/components/schemas/PlainOffer"
    PlainOffer:
      type: object
      required: [type, cost]
      properties:
        type: {type: string, enum: [buy_sixth, fold, bet, buy_game]}
        cost: {$ref: "#/components/schemas/Money"}
    ExchangeOffer:
      type: object
      required: [type, cost, min_cards, max_cards]
      properties:
        type: {type: string, enum: [exchange]}
        cost: {$ref: "#/components/schemas/Money"}
        min_cards: {type: integer}
        max_cards: {type: integer}
    InsuranceOffer:
      description: As in `InsuranceLimits`, but a blind box's `max` and `max_paid` are null. Ahead of the bet, `commits` is the bet that must follow.
      type: object
      required: [type, min, max, max_paid, commits]
      properties:
        type: {type: string, enum: [insure]}
        min: {$ref: "#/components/schemas/Money"}
        max: {$ref: "#/components/schemas/OptionalMoney"}
        max_paid: {$ref: "#/components/schemas/OptionalMoney"}
        commits: {$ref: "#/components/schemas/OptionalMoney"}

    PlayerAdvice:
      description: "`bet_payout` is what a win pays, before any cap."
      type: object
      required: [hand, combinations, bet, bet_payout, insurance]
      properties:
        hand: {$ref: "#/components/schemas/Hand"}
        combinations: {$ref: "#/components/schemas/Combinations"}
        bet: {$ref: "#/components/schemas/Money"}
        bet_payout: {$ref: "#/components/schemas/Money"}
        insurance:
          description: Null if none is possible.
          anyOf: [$ref: "#/components/schemas/InsuranceLimits", type: "null"]
    InsuranceLimits:
      description: |
        A `min` of zero means any amount above it. `max_paid` is the most that the table's cap would let
        insurance be paid, so anything more risks money for nothing. It is null unless it is below `max`,
        and absent if the question had no `table`.
      type: object
      required: [min, max]
      properties:
        min: {$ref: "#/components/schemas/Money"}
        max: {$ref: "#/components/schemas/Money"}
        max_paid: {$ref: "#/components/schemas/OptionalMoney"}

    DealerAdvice:
      description: A draw joins the `hand` only once it stands.
      type: object
      required: [hand, qualifies, replace, must_draw]
      properties:
        hand: {$ref: "#/components/schemas/Hand"}
        qualifies: {type: boolean}
        replace:
          description: The card to give up if a game is bought.
          anyOf: [$ref: "#/components/schemas/Card", type: "null"]
        must_draw: {type: boolean, description: The last draw does not stand.}

    # Parts of many answers

    Hand:
      type: object
      required: [cards, category, description]
      properties:
        cards:
          description: "The best five: the larger group first, then by rank, then by suit."
          type: array
          items: {$ref: "#/components/schemas/Card"}
        category: {$ref: "#/components/schemas/Category"}
        description: {type: string}
    Combinations:
      description: What the ruleset would pay on a win, whatever the outcome.
      type: array
      maxItems: 2
      items: {$ref: "#/components/schemas/Combination"}
    Combination:
      type: object
      required: [category, cards, odds]
      properties:
        category: {$ref: "#/components/schemas/Category"}
        cards: {type: array, items: {$ref: "#/components/schemas/Card"}}
        odds: {type: integer}
    Category:
      type: string
      enum: [nothing, ace_king, pair, two_pair, three_of_a_kind, straight, flush, full_house, four_of_a_kind, straight_flush, royal_flush]
    Card: {type: string, pattern: "^[2-9TJQKA][shdc]$", examples: [Td]}
    Money:
      description: An exact decimal, which can reach 30 digits. Never read it into a float.
      type: string
      pattern: "^-?[0-9]+\\.[0-9]{2,8}$"
      examples: ["10.00", "-0.125"]
    OptionalMoney: {type: [string, "null"], pattern: "^-?[0-9]+\\.[0-9]{2,8}$", description: "`Money`, or null."}
    Digest: {type: string, pattern: "^sha256:[0-9a-f]{64}$"}
    Pointer: {type: string, description: A JSON Pointer into the request., examples: [/boxes/0/cards/2]}
    Statement: {type: string, description: "Text for people, 80 columns wide.", examples: ["Settlement of round T7-1042 …"]}
    RulesSheet: {type: string, description: "A house's rules for people, 80 columns wide.", examples: ["classic …"]}
    Page: {type: string, examples: ["<!doctype html> …"]}
    Health:
      type: object
      required: [status, version, build]
      properties:
        status: {type: string, description: Always `ok`.}
        version: {type: string}
        build: {type: string, pattern: "^sha256:[0-9a-f]{64}$", description: The digest of the service's own files.}

    # Problems

    Problem:
      description: RFC 9457. Only status 422 has `errors`.
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string, description: "`/problems/` and a `ProblemName`. The service explains it at that path."}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        errors: {type: array, maxItems: 50, items: {$ref: "#/components/schemas/Fault"}}
    Refusal: {type: string, description: "A problem as text, when the format is `text`.", examples: ["The round breaks its rules (422). …"]}
    ProblemName:
      type: string
      enum:
        [malformed-request, unauthorized, forbidden, not-found, method-not-allowed, timeout, too-large, uri-too-long,
         unsupported-encoding, invalid-request, rule-violation, headers-too-large, internal-error, busy]
    Fault:
      type: object
      required: [code, pointer, detail]
      properties:
        code: {$ref: "#/components/schemas/FaultCode"}
        pointer: {$ref: "#/components/schemas/Pointer"}
        detail: {type: string}
    FaultCode:
      description: Every `ViolationCode`, then the gaps in a record, then the wrong shapes and values.
      type: string
      enum:
        [duplicate_card, duplicate_box, too_many_boxes, too_many_open_boxes, too_many_blind_boxes, unequal_antes,
         boxes_not_adjacent, ante_out_of_limits, bonus_out_of_limits, wrong_bet_amount, action_out_of_order,
         action_not_offered, action_not_allowed_blind, invalid_exchange, insurance_hand_too_weak,
         insurance_out_of_limits, bonus_not_offered, dealer_already_qualifies, invalid_dealer_draws,
         wrong_card_replaced,
         missing_field, card_needed, dealer_draws_missing, dealer_draws_unbought,
         unknown_field, invalid_value, invalid_card, invalid_money, unknown_ruleset,
         impossible_ruleset, ruleset_changed, ruleset_not_allowed, nothing_recorded]

  # Real answers to the example requests. `make examples` rewrites everything below this line.
  examples:
    settle:
      summary: The answer to the example request
      value:
        round_id: T7-1042
        currency: EUR
        labels: {dealer: D-118, table: '7'}
        round_digest: sha256:5f1f4ffc9c6339f04458860a01126658e04b1c056e9b95fa7dbe3cfb45e9f96e
        ruleset: {name: classic, digest: 'sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a'}
        version: 2.0.0
        ruling: null
        reason: null
        table: {min_ante: '5.00', max_ante: '100.00', min_bonus: null, max_bonus: null, max_payout: '150.00'}
        dealer:
          hand:
            cards: [Ah, Jd, 9c, 5s, 3h]
            category: nothing
            description: Ace high
          qualifies: false
          bought_game:
            replaced: Ah
            draws: [9d]
            qualifies: true
            hand:
              cards: [9d, 9c, Jd, 5s, 3h]
              category: pair
              description: Pair of nines
        boxes:
        - box: 1
          player: P-1
          ruling: null
          reason: null
          outcome: win
          hand:
            cards: [Qs, Qh, Qc, 7d, 7c]
            category: full_house
            description: Queens full of sevens
          combinations:
          - category: full_house
            cards: [Qs, Qh, Qc, 7d, 7c]
            odds: 7
          lines:
          - {item: ante, result: returned, stake: '10.00', odds: null, amount: '0.00', rule: ante_on_win, note: 'This
              house does not pay the ante on a win, so the ante of 10.00 is returned.'}
          - {item: sixth_card_fee, result: fee, stake: '10.00', odds: null, amount: '-10.00', rule: sixth_card_fee,
            note: 'The sixth card (7d) costs one ante, 10.00.'}
          - {item: bet, result: won, stake: '20.00', odds: 7, amount: '140.00', rule: pay_table, note: 'The player''s
              queens full of sevens (Qs Qh Qc 7d 7c) beats the dealer''s pair of nines (9d 9c Jd 5s 3h), so the bet
              of 20.00 wins 7 to 1: 140.00.'}
          - {item: insurance, result: won, stake: '70.00', odds: 1, amount: '70.00', rule: insurance_wins, note: 'The
              dealer''s first hand, ace high (Ah Jd 9c 5s 3h), does not qualify, so the insurance of 70.00 wins 1 to
              1.'}
          - {item: buy_game_fee, result: fee, stake: '10.00', odds: null, amount: '-10.00', rule: buy_game_fee, note: 'Buying
              the dealer a game costs one ante, 10.00.'}
          - {item: cap, result: adjustment, stake: '0.00', odds: null, amount: '-60.00', rule: max_payout, note: 'Winnings
              of 210.00 are above the table''s maximum payout of 150.00, so 60.00 is taken off.'}
          staked: '120.00'
          payout: '150.00'
          cap_adjustment: '-60.00'
          total_return: '250.00'
          net: '130.00'
        - box: 2
          player: P-2
          ruling: null
          reason: null
          outcome: fold
          hand:
            cards: [Kc, Js, Th, 8d, 6s]
            category: nothing
            description: King high
          combinations: []
          lines:
          - {item: ante, result: lost, stake: '12.50', odds: null, amount: '-12.50', rule: fold, note: 'The player folded,
              so the ante of 12.50 is lost.'}
          - {item: exchange_fee, result: fee, stake: '12.50', odds: null, amount: '-12.50', rule: exchange_fees, note: Exchanging
              4c 2c for 6s Kc costs 12.50.}
          staked: '25.00'
          payout: '0.00'
          cap_adjustment: '0.00'
          total_return: '0.00'
          net: '-25.00'
        players:
        - player: P-1
          boxes: [1]
          staked: '120.00'
          payout: '150.00'
          cap_adjustment: '-60.00'
          total_return: '250.00'
          net: '130.00'
        - player: P-2
          boxes: [2]
          staked: '25.00'
          payout: '0.00'
          cap_adjustment: '0.00'
          total_return: '0.00'
          net: '-25.00'
        totals: {staked: '145.00', payout: '150.00', cap_adjustment: '-60.00', total_return: '250.00', net: '105.00'}
    audit:
      summary: The answer to the example request
      value:
        round_id: T7-1043
        currency: null
        labels: {}
        round_digest: sha256:018c884d21983467ed4c0b044f03d7cfcc24471da64283657b3021217a9f1d90
        ruleset: {name: classic, digest: 'sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a'}
        version: 2.0.0
        ruling: null
        reason: null
        verdict: mispaid
        violations: []
        boxes:
        - box: 1
          ruling: null
          reason: null
          verdict: overpaid
          measure: payout
          recorded: '250.00'
          expected: '150.00'
          difference: '100.00'
          stakes_checked: false
          causes:
          - {code: cap_not_applied, detail: 'The figure fits if the table paid 250.00 in full, without taking off the
              100.00 above its maximum payout.'}
          rulings: []
        settlement:
          round_id: T7-1043
          currency: null
          labels: {}
          round_digest: sha256:018c884d21983467ed4c0b044f03d7cfcc24471da64283657b3021217a9f1d90
          ruleset: {name: classic, digest: 'sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a'}
          version: 2.0.0
          ruling: null
          reason: null
          table: {min_ante: null, max_ante: null, min_bonus: null, max_bonus: null, max_payout: '150.00'}
          dealer:
            hand:
              cards: [2d, 2c, 9h, 6s, 3c]
              category: pair
              description: Pair of twos
            qualifies: true
            bought_game: null
          boxes:
          - box: 1
            player: null
            ruling: null
            reason: null
            outcome: win
            hand:
              cards: [Ks, Js, 8s, 7s, 4s]
              category: flush
              description: King-high flush
            combinations:
            - category: flush
              cards: [Ks, Js, 8s, 7s, 4s]
              odds: 5
            lines:
            - {item: ante, result: returned, stake: '25.00', odds: null, amount: '0.00', rule: ante_on_win, note: 'This
                house does not pay the ante on a win, so the ante of 25.00 is returned.'}
            - {item: bet, result: won, stake: '50.00', odds: 5, amount: '250.00', rule: pay_table, note: 'The player''s
                king-high flush (Ks Js 8s 7s 4s) beats the dealer''s pair of twos (2d 2c 9h 6s 3c), so the bet of 50.00
                wins 5 to 1: 250.00.'}
            - {item: cap, result: adjustment, stake: '0.00', odds: null, amount: '-100.00', rule: max_payout, note: 'Winnings
                of 250.00 are above the table''s maximum payout of 150.00, so 100.00 is taken off.'}
            staked: '75.00'
            payout: '150.00'
            cap_adjustment: '-100.00'
            total_return: '225.00'
            net: '150.00'
          players:
          - player: null
            boxes: [1]
            staked: '75.00'
            payout: '150.00'
            cap_adjustment: '-100.00'
            total_return: '225.00'
            net: '150.00'
          totals: {staked: '75.00', payout: '150.00', cap_adjustment: '-100.00', total_return: '225.00', net: '150.00'}
    checkHand:
      summary: The answer to the example request
      value:
        round_id: null
        currency: null
        labels: {}
        round_digest: sha256:e582e59d38e2a45cceb1229e90bab79f4082fcf60c0fd26f557128b303d39789
        ruleset: {name: classic, digest: 'sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a'}
        version: 2.0.0
        ruling: null
        reason: null
        verdict: mispaid
        violations: []
        boxes:
        - box: 1
          ruling: null
          reason: null
          verdict: underpaid
          measure: net
          recorded: '40.00'
          expected: '60.00'
          difference: '-20.00'
          stakes_checked: true
          causes:
          - {code: wrong_odds, detail: 'The figure fits if the table paid three of a kind (Qs Qh Qc) as two pair, at
              2 to 1, not at 3 to 1.'}
          rulings: []
        settlement:
          round_id: null
          currency: null
          labels: {}
          round_digest: sha256:e582e59d38e2a45cceb1229e90bab79f4082fcf60c0fd26f557128b303d39789
          ruleset: {name: classic, digest: 'sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a'}
          version: 2.0.0
          ruling: null
          reason: null
          table: {min_ante: null, max_ante: null, min_bonus: null, max_bonus: null, max_payout: '1000.00'}
          dealer:
            hand:
              cards: [Ah, Kd, 9c, 5s, 3h]
              category: ace_king
              description: Ace-king
            qualifies: true
            bought_game: null
          boxes:
          - box: 1
            player: null
            ruling: null
            reason: null
            outcome: win
            hand:
              cards: [Qs, Qh, Qc, 7c, 2d]
              category: three_of_a_kind
              description: Three queens
            combinations:
            - category: three_of_a_kind
              cards: [Qs, Qh, Qc]
              odds: 3
            lines:
            - {item: ante, result: returned, stake: '10.00', odds: null, amount: '0.00', rule: ante_on_win, note: 'This
                house does not pay the ante on a win, so the ante of 10.00 is returned.'}
            - {item: bet, result: won, stake: '20.00', odds: 3, amount: '60.00', rule: pay_table, note: 'The player''s
                three queens (Qs Qh Qc 7c 2d) beats the dealer''s ace-king (Ah Kd 9c 5s 3h), so the bet of 20.00 wins
                3 to 1: 60.00.'}
            staked: '30.00'
            payout: '60.00'
            cap_adjustment: '0.00'
            total_return: '90.00'
            net: '60.00'
          players:
          - player: null
            boxes: [1]
            staked: '30.00'
            payout: '60.00'
            cap_adjustment: '0.00'
            total_return: '90.00'
            net: '60.00'
          totals: {staked: '30.00', payout: '60.00', cap_adjustment: '0.00', total_return: '90.00', net: '60.00'}
    checkHandAsText:
      summary: The answer to the example request
      value: "Audit of a round                                             russian-poker 2.0.0\n================================================================================\n\
        MISPAID. The house owes 20.00 to the player on box 1.\n  - Box 1 was underpaid by 20.00. The figure fits if\
        \ the table paid three of a\n    kind (Q\u2660 Q\u2665 Q\u2663) as two pair, at 2 to 1, not at 3 to 1.\n\nRuleset\
        \         classic\nMaximum payout  1,000.00\n\nDealer          A\u2665 K\u2666 9\u2663 5\u2660 3\u2665  Ace-king:\
        \ qualifies\n\nBox 1                                                                        WIN\n--------------------------------------------------------------------------------\n\
        Dealt           Q\u2660 Q\u2665 Q\u2663 7\u2663 2\u2666\nHand            Q\u2660 Q\u2665 Q\u2663 7\u2663 2\u2666\
        \  Three queens\n\nAnte                10.00  returned                                         0.00\n    This\
        \ house does not pay the ante on a win, so the ante of 10.00 is\n    returned.\nBet                 20.00  won\
        \ 3 to 1                                     +60.00\n    The player's three queens (Q\u2660 Q\u2665 Q\u2663\
        \ 7\u2663 2\u2666) beats the dealer's\n    ace-king (A\u2665 K\u2666 9\u2663 5\u2660 3\u2665), so the bet of\
        \ 20.00 wins 3 to 1: 60.00.\nNet due                                                                   +60.00\n\
        \    Staked 30.00, payout 60.00, total return 90.00.\nNet paid                                             \
        \                     +40.00\n\nUnderpaid by 20.00.\n  - The figure fits if the table paid three of a kind (Q\u2660\
        \ Q\u2665 Q\u2663) as two pair, at\n    2 to 1, not at 3 to 1.\n================================================================================\n\
        Net is the gain or loss, payout is the winnings alone, and total return is all\nthat is handed back, stakes\
        \ included.\nRound    sha256:e582e59d38e2a45cceb1229e90bab79f4082fcf60c0fd26f557128b303d39789\nRuleset  sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a\n"
    settleBatch:
      summary: The answer to the example request
      value: |
        {"index":0,"result":{"round_id":"T7-1044","currency":"EUR","labels":{},"round_digest":"sha256:b2f8303e0fc584dedea6f1b4e56a29b9f61eb553277193cbcc586a8aeb01aae3","ruleset":{"name":"classic","digest":"sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"},"version":"2.0.0","ruling":null,"reason":null,"table":{"min_ante":null,"max_ante":null,"min_bonus":null,"max_bonus":null,"max_payout":"none"},"dealer":null,"boxes":[{"box":1,"player":null,"ruling":null,"reason":null,"outcome":"fold","hand":{"cards":["Js","Th","8d","4c","2c"],"category":"nothing","description":"Jack high"},"combinations":[],"lines":[{"item":"ante","result":"lost","stake":"10.00","odds":null,"amount":"-10.00","rule":"fold","note":"The player folded, so the ante of 10.00 is lost."}],"staked":"10.00","payout":"0.00","cap_adjustment":"0.00","total_return":"0.00","net":"-10.00"}],"players":[{"player":null,"boxes":[1],"staked":"10.00","payout":"0.00","cap_adjustment":"0.00","total_return":"0.00","net":"-10.00"}],"totals":{"staked":"10.00","payout":"0.00","cap_adjustment":"0.00","total_return":"0.00","net":"-10.00"}}}
        {"index":1,"line":28,"round_id":"T7-1045","error":{"type":"/problems/rule-violation","title":"The round breaks its rules","status":422,"detail":"Js appears twice: as card 1 of box 1's hand and as card 2 of box 1's hand. A ruling can close the round.","errors":[{"code":"duplicate_card","pointer":"/boxes/0/cards/1","detail":"Js appears twice: as card 1 of box 1's hand and as card 2 of box 1's hand."}]}}
        {"summary":{"rounds":2,"errors":1,"repeats":0,"currencies":[{"currency":"EUR","staked":"10.00","payout":"0.00","cap_adjustment":"0.00","total_return":"0.00","net":"-10.00"}]}}
    auditBatch:
      summary: The answer to the example request
      value: |
        {"index":0,"result":{"round_id":"T7-1043","currency":null,"labels":{},"round_digest":"sha256:018c884d21983467ed4c0b044f03d7cfcc24471da64283657b3021217a9f1d90","ruleset":{"name":"classic","digest":"sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"},"version":"2.0.0","ruling":null,"reason":null,"verdict":"mispaid","violations":[],"boxes":[{"box":1,"ruling":null,"reason":null,"verdict":"overpaid","measure":"payout","recorded":"250.00","expected":"150.00","difference":"100.00","stakes_checked":false,"causes":[{"code":"cap_not_applied","detail":"The figure fits if the table paid 250.00 in full, without taking off the 100.00 above its maximum payout."}],"rulings":[]}],"settlement":{"round_id":"T7-1043","currency":null,"labels":{},"round_digest":"sha256:018c884d21983467ed4c0b044f03d7cfcc24471da64283657b3021217a9f1d90","ruleset":{"name":"classic","digest":"sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"},"version":"2.0.0","ruling":null,"reason":null,"table":{"min_ante":null,"max_ante":null,"min_bonus":null,"max_bonus":null,"max_payout":"150.00"},"dealer":{"hand":{"cards":["2d","2c","9h","6s","3c"],"category":"pair","description":"Pair of twos"},"qualifies":true,"bought_game":null},"boxes":[{"box":1,"player":null,"ruling":null,"reason":null,"outcome":"win","hand":{"cards":["Ks","Js","8s","7s","4s"],"category":"flush","description":"King-high flush"},"combinations":[{"category":"flush","cards":["Ks","Js","8s","7s","4s"],"odds":5}],"lines":[{"item":"ante","result":"returned","stake":"25.00","odds":null,"amount":"0.00","rule":"ante_on_win","note":"This house does not pay the ante on a win, so the ante of 25.00 is returned."},{"item":"bet","result":"won","stake":"50.00","odds":5,"amount":"250.00","rule":"pay_table","note":"The player's king-high flush (Ks Js 8s 7s 4s) beats the dealer's pair of twos (2d 2c 9h 6s 3c), so the bet of 50.00 wins 5 to 1: 250.00."},{"item":"cap","result":"adjustment","stake":"0.00","odds":null,"amount":"-100.00","rule":"max_payout","note":"Winnings of 250.00 are above the table's maximum payout of 150.00, so 100.00 is taken off."}],"staked":"75.00","payout":"150.00","cap_adjustment":"-100.00","total_return":"225.00","net":"150.00"}],"players":[{"player":null,"boxes":[1],"staked":"75.00","payout":"150.00","cap_adjustment":"-100.00","total_return":"225.00","net":"150.00"}],"totals":{"staked":"75.00","payout":"150.00","cap_adjustment":"-100.00","total_return":"225.00","net":"150.00"}}}}
        {"index":1,"result":{"round_id":"T7-1046","currency":null,"labels":{},"round_digest":"sha256:361b0fd89cd6840f10e95f3b27e59a9b801ec51eec6ebdb79b56dd71e8ed8bfd","ruleset":{"name":"classic","digest":"sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"},"version":"2.0.0","ruling":null,"reason":null,"verdict":"irregular","violations":[{"code":"ante_out_of_limits","pointer":"/boxes/0/ante","detail":"The ante of 105.00 on box 1 is above the table's maximum of 100.00."}],"boxes":[{"box":1,"ruling":null,"reason":null,"verdict":"irregular","measure":"net","recorded":"630.00","expected":null,"difference":null,"stakes_checked":false,"causes":[],"rulings":[{"ruling":"stands","net":"630.00","expected":"630.00","difference":"0.00"},{"ruling":"trim","net":"600.00","expected":"600.00","difference":"30.00"},{"ruling":"void","net":"0.00","expected":"0.00","difference":"630.00"},{"ruling":"forfeit","net":"-315.00","expected":"-315.00","difference":"945.00"}]}],"settlement":null}}
        {"summary":{"rounds":2,"errors":0,"repeats":0,"conflicts":0,"reused_ids":0,"correct":0,"mispaid":1,"irregular":1,"causes":{"cap_not_applied":1},"stakes_unchecked":1,"unchecked_boxes":0,"currencies":[{"currency":null,"staked":"75.00","underpaid":"0.00","overpaid":"100.00","irregular_overpaid":"0.00","unverified":"0.00","house_due":"-150.00","irregular_underpaid":"0.00"}]}}
    nextActions:
      summary: The answer to the example request
      value:
        complete: false
        missing: []
        dealer: {needs: null, replace: null}
        boxes:
        - box: 1
          cards: [Qs, Qh, Qc, 7c, 2d]
          hand:
            cards: [Qs, Qh, Qc, 7c, 2d]
            category: three_of_a_kind
            description: Three queens
          combinations:
          - category: three_of_a_kind
            cards: [Qs, Qh, Qc]
            odds: 3
          staked: '10.00'
          must_act: true
          instant: false
          allowed:
          - {type: buy_sixth, cost: '10.00'}
          - {type: exchange, cost: '10.00', min_cards: 1, max_cards: 5}
          - {type: fold, cost: '0.00'}
          - {type: bet, cost: '20.00'}
          - {type: insure, min: '10.00', max: '30.00', max_paid: '25.00', commits: '20.00'}
    playerHand:
      summary: The answer to the example request
      value:
        hand:
          cards: [Qs, Qh, Qc, Ad, Kd]
          category: three_of_a_kind
          description: Three queens
        combinations:
        - category: three_of_a_kind
          cards: [Qs, Qh, Qc]
          odds: 3
        - category: ace_king
          cards: [Ad, Kd]
          odds: 1
        bet: '20.00'
        bet_payout: '80.00'
        insurance: {min: '10.00', max: '40.00', max_paid: '35.00'}
    dealerHand:
      summary: The answer to the example request
      value:
        hand:
          cards: [Ah, Jd, 9c, 5s, 3h]
          category: nothing
          description: Ace high
        qualifies: false
        replace: Ah
        must_draw: true
    listRulesets:
      summary: The answer to the example request
      value:
        rulesets:
        - {name: classic, description: 'The rules that most houses follow: the ante is returned on a win, and any hand
            can earn a second combination.', digest: 'sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a'}
        - {name: alternate, description: 'Six boxes: the ante is paid on a win without a draw, and only six cards can
            earn a second combination. The house loses at these odds.', digest: 'sha256:c8523d73b6e12085ae0bfb77f5df6b130c9ea491743d9162131eacf745b87b31'}
    getRuleset:
      summary: The answer to the example request
      value:
        name: alternate
        description: 'Six boxes: the ante is paid on a win without a draw, and only six cards can earn a second combination.
          The house loses at these odds.'
        digest: sha256:c8523d73b6e12085ae0bfb77f5df6b130c9ea491743d9162131eacf745b87b31
        options:
          max_boxes: 6
          open_boxes_per_player: 6
          blind_boxes_per_player: 6
          equal_antes: false
          adjacent_boxes: false
          offered_actions: [buy_game, buy_sixth, exchange, insure]
          blind_actions: [buy_game, insure]
          exchange_min_cards: 1
          exchange_max_cards: 5
          exchange_fees: [1]
          pay_table: {ace_king: 1, pair: 1, two_pair: 2, three_of_a_kind: 3, straight: 4, flush: 5, full_house: 7, four_of_a_kind: 20,
            straight_flush: 50, royal_flush: 100}
          no_game_pay_table: {}
          instant_pay_table: {}
          ante_on_win: paid_unless_drew
          second_combination: six_cards
          paired_straight: two_straights
          buy_game_replaces: highest
          buy_game_fee: extra_ante
          buy_game_redraw: unchanged_hand
          buy_game_when_insured: true
          ante_after_failed_buy: paid
          insurance_min_antes: 0
          insurance_max: half_payout
          insurance_covers: both_combinations
          insurance_if_dealer_qualifies: lost
          insurance_on_weak_hand: refused
          bonus_pay_table: {}
          sixth_card_bonus_pay_table: {}
          dealer_bonus_offered: false
          bonus_on_fold: settled
          cap_covers_bonus: true
        returns: {}
        warnings:
        - {code: house_loses, detail: 'The house loses under these rules. With no maximum payout, best play on one box
            wins about 8% of the ante on average.'}
    health:
      summary: The answer to the example request
      value: {status: ok, version: 2.0.0, build: 'sha256:0000000000000000000000000000000000000000000000000000000000000000'}
    explainProblem:
      summary: The answer to the example request
      value: |
        422 The round breaks its rules
        It could not have been played as recorded. Mend the record, or close it with a ruling.
