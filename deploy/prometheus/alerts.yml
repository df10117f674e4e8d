groups:
  - name: russian-poker
    rules:
      - alert: RussianPokerDown
        expr: absent(up{job="russian-poker"} == 1)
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
          summary: More than 1% of API requests fail. The tracebacks are on standard error.

      - alert: RussianPokerSlow
        expr: |
          histogram_quantile(0.99, sum by (le) (
            rate(russian_poker_http_request_duration_seconds_bucket{route="/v1/settlements"}[5m])
          )) > 0.1
        for: 10m
        labels: {severity: page}
        annotations:
          summary: One settlement in a hundred takes over 100 ms. Look at CPU and the network.

      # The alerts that these two feed ask for at least 10 rounds, over 5% of all,
      # and three times the share of the day before. A steady background raises nothing.
      - record: russian_poker:rounds:increase15m
        expr: sum by (operation, result) (increase(russian_poker_rounds_total[15m]))
      - record: russian_poker:rounds_share:ratio15m
        expr: |
          russian_poker:rounds:increase15m
            / on (operation) group_left sum by (operation) (russian_poker:rounds:increase15m > 0)

      - alert: RussianPokerRefusalsJumped
        expr: |
          russian_poker:rounds_share:ratio15m{operation="settle", result="refused"} > 0.05
            and russian_poker:rounds:increase15m >= 10
            unless russian_poker:rounds_share:ratio15m
              <= 3 * avg_over_time(russian_poker:rounds_share:ratio15m[1d] offset 1h)
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Many more rounds are refused than usual. The log has the error codes.

      - alert: RussianPokerMispaymentsJumped
        expr: |
          russian_poker:rounds_share:ratio15m{operation="audit", result="mispaid"} > 0.05
            and russian_poker:rounds:increase15m >= 10
            unless russian_poker:rounds_share:ratio15m
              <= 3 * avg_over_time(russian_poker:rounds_share:ratio15m[1d] offset 1h)
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: Many more audits find a mispayment than usual. Tell surveillance.
