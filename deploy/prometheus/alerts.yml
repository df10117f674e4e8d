groups:
  - name: russian-poker
    rules:
      # By a metric of our own, since the job's name is up to whoever scrapes.
      - alert: RussianPokerDown
        expr: absent(russian_poker_build_info)
        for: 1m
        labels: {severity: page}
        annotations:
          summary: No instance is up, so no table can settle.

      - alert: RussianPokerErrors
        expr: |
          sum(rate(russian_poker_http_requests_total{route=~"/v1/.*", status=~"5.."}[5m]))
            / sum(rate(russian_poker_http_requests_total{route=~"/v1/.*"}[5m])) > 0.01
        for: 2m
        labels: {severity: page}
        annotations:
          summary: More than 1% of API requests fail. A 500 has its traceback on standard error.

      # The dispute page finds out that it needs a key by asking for the list of rulesets without one.
      - alert: RussianPokerAccessDenied
        expr: |
          (sum(increase(russian_poker_http_requests_total{route=~"/v1/.*", route!="/v1/rulesets", status=~"401|403"}[15m])) >= 10)
            / sum(increase(russian_poker_http_requests_total{route=~"/v1/.*", route!="/v1/rulesets"}[15m])) > 0.01
        for: 2m
        labels: {severity: page}
        annotations:
          summary: More than 1% of API requests have an unknown key or rules that are not approved. Look at the last change of clients.

      # A request's duration starts when its worker notices it. The lag is the wait before that.
      - alert: RussianPokerSlow
        expr: |
          histogram_quantile(0.99, sum by (le) (
            rate(russian_poker_http_request_duration_seconds_bucket{route="/v1/settlements"}[5m])
          )) > 0.1
          or max(histogram_quantile(0.99, sum by (instance, le) (
            rate(russian_poker_event_loop_lag_seconds_bucket[5m])
          ))) > 0.1
        for: 10m
        labels: {severity: page}
        annotations:
          summary: One settlement in a hundred takes over 100 ms. Look at CPU and the network.

      - alert: RussianPokerLogLinesLost
        expr: sum(increase(russian_poker_log_lines_lost_total[15m])) > 0
        labels: {severity: ticket}
        annotations:
          summary: The request log is losing lines. Its reader is stalled, or its disk is full.

      - alert: RussianPokerReloadFailed
        expr: max by (of) (russian_poker_last_reload_failed) > 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: A reload failed, so the old {{ $labels.of }} are still in force. Standard error says why.

      # A table that is refused during play stops there, and so never has a settlement refused.
      # These are judged by their share of the questions, as the rounds below are.
      - record: russian_poker:next:increase15m
        expr: sum by (status) (increase(russian_poker_http_requests_total{route="/v1/rounds/next"}[15m]))
      - record: russian_poker:earlier_next:increase1d
        expr: sum by (status) (increase(russian_poker_http_requests_total{route="/v1/rounds/next"}[1d] offset 20m))

      - alert: RussianPokerRefusalsInPlayJumped
        expr: |
          (sum(russian_poker:next:increase15m{status=~"400|422"}) >= 10)
            / sum(russian_poker:next:increase15m) > 0.05
            > 3 * (
              sum(russian_poker:earlier_next:increase1d{status=~"400|422"})
                / (sum(russian_poker:earlier_next:increase1d) >= 200)
              or vector(1 / 6)
            )
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Many more questions are refused during play than usual. The log has the clients and error codes.

      # Violations are rare, so a short history may have none by chance. It is given three more.
      - alert: RussianPokerViolationsInPlayJumped
        expr: |
          (sum(increase(russian_poker_violations_total{operation="next"}[15m])) >= 10)
            / sum(russian_poker:next:increase15m)
            > 3 * (
              (sum(increase(russian_poker_violations_total{operation="next"}[1d] offset 20m)) + 3)
                / (sum(russian_poker:earlier_next:increase1d) >= 200)
              or vector(1 / 6)
            )
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Many more rounds break a rule during play than usual. The log has the error codes.

      # The alerts that these feed ask for at least 10 rounds, over 5% of all, and three times the
      # usual share. A steady background raises nothing.
      - record: russian_poker:rounds:increase15m
        expr: sum by (operation, result) (increase(russian_poker_rounds_total[15m]))
      - record: russian_poker:rounds_share:ratio15m
        expr: |
          russian_poker:rounds:increase15m
            / on (operation) group_left sum by (operation) (russian_poker:rounds:increase15m > 0)
      - record: russian_poker:earlier_rounds:increase1d
        expr: sum by (operation, result) (increase(russian_poker_rounds_total[1d] offset 20m))
      # Until 200 rounds show what is usual, it is taken for a sixth: only over half is a jump.
      - record: russian_poker:rounds_share:usual
        expr: |
          russian_poker:earlier_rounds:increase1d
            / on (operation) group_left ()
              (sum by (operation) (russian_poker:earlier_rounds:increase1d) >= 200)
          or russian_poker:rounds:increase15m * 0 + 1 / 6

      - alert: RussianPokerRefusalsJumped
        expr: |
          russian_poker:rounds_share:ratio15m{operation="settle", result="refused"} > 0.05
            and russian_poker:rounds:increase15m >= 10
            and russian_poker:rounds_share:ratio15m > 3 * russian_poker:rounds_share:usual
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Many more rounds are refused than usual. The log has the error codes.

      - alert: RussianPokerMispaymentsJumped
        expr: |
          russian_poker:rounds_share:ratio15m{operation="audit", result="mispaid"} > 0.05
            and russian_poker:rounds:increase15m >= 10
            and russian_poker:rounds_share:ratio15m > 3 * russian_poker:rounds_share:usual
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: Many more audits find a mispayment than usual. Tell surveillance.
