rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: whatever the job is called, one instance down is quiet, and the last one pages
    interval: 1m
    input_series:
      - {series: 'russian_poker_build_info{job="kubernetes-pods", instance="a"}', values: 1 stale}
      - {series: 'russian_poker_build_info{job="kubernetes-pods", instance="b"}', values: 1x9 stale}
    alert_rule_test:
      - {alertname: RussianPokerDown, eval_time: 8m, exp_alerts: []}
      - alertname: RussianPokerDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "No instance is up, so no table can settle."}

  - name: refusals are not errors, and failures are
    interval: 1m
    input_series:
      - {series: 'russian_poker_http_requests_total{route="/v1/settlements", status="422"}', values: 0+100x30}
      - {series: 'russian_poker_http_requests_total{route="/v1/settlements", status="500"}', values: 0x15 5+5x15}
    alert_rule_test:
      - {alertname: RussianPokerErrors, eval_time: 14m, exp_alerts: []}
      - alertname: RussianPokerErrors
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: More than 1% of API requests fail. A 500 has its traceback on standard error.}

  - name: slow batches are expected, and slow settlements are not
    interval: 1m
    input_series:
      - {series: 'russian_poker_http_request_duration_seconds_bucket{route="/v1/audits/batch", le="+Inf"}', values: 0+50x40}
      - {series: 'russian_poker_http_request_duration_seconds_bucket{route="/v1/settlements", le="0.1"}', values: 0+100x20 2090+90x19}
      - {series: 'russian_poker_http_request_duration_seconds_bucket{route="/v1/settlements", le="0.25"}', values: 0+100x40}
      - {series: 'russian_poker_http_request_duration_seconds_bucket{route="/v1/settlements", le="+Inf"}', values: 0+100x40}
    alert_rule_test:
      - {alertname: RussianPokerSlow, eval_time: 19m, exp_alerts: []}
      - alertname: RussianPokerSlow
        eval_time: 38m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: One settlement in a hundred takes over 100 ms. Look at CPU and the network.}

  - name: a steady tenth is quiet, and a jump from it is not
    interval: 1m
    input_series:
      - {series: 'russian_poker_rounds_total{operation="settle", result="settled"}', values: 0+90x180}
      - {series: 'russian_poker_rounds_total{operation="settle", result="refused"}', values: 0+10x140 1500+100x39}
      - {series: 'russian_poker_rounds_total{operation="audit", result="correct"}', values: 0+90x180}
      - {series: 'russian_poker_rounds_total{operation="audit", result="mispaid"}', values: 0+10x140 1500+100x39}
    alert_rule_test:
      - {alertname: RussianPokerRefusalsJumped, eval_time: 135m, exp_alerts: []}
      - {alertname: RussianPokerMispaymentsJumped, eval_time: 135m, exp_alerts: []}
      - alertname: RussianPokerRefusalsJumped
        eval_time: 165m
        exp_alerts:
          - exp_labels: {severity: page, operation: settle, result: refused}
            exp_annotations: {summary: Many more rounds are refused than usual. The log has the error codes.}
      - alertname: RussianPokerMispaymentsJumped
        eval_time: 165m
        exp_alerts:
          - exp_labels: {severity: ticket, operation: audit, result: mispaid}
            exp_annotations: {summary: Many more audits find a mispayment than usual. Tell surveillance.}

  - name: with no history, a steady tenth is quiet even if the first few rounds were clean
    interval: 1m
    input_series:
      - {series: 'russian_poker_rounds_total{operation="settle", result="settled"}', values: 0 10+9x90}
      - {series: 'russian_poker_rounds_total{operation="settle", result="refused"}', values: 0 0+1x90}
      - {series: 'russian_poker_rounds_total{operation="audit", result="correct"}', values: 0+90x90}
      - {series: 'russian_poker_rounds_total{operation="audit", result="mispaid"}', values: 0+10x90}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertname=~".*Jumped"}[90m])', eval_time: 90m, exp_samples: []}

  - name: with no history, most rounds refused still pages
    interval: 1m
    input_series:
      - {series: 'russian_poker_rounds_total{operation="settle", result="settled"}', values: 0+2x20}
      - {series: 'russian_poker_rounds_total{operation="settle", result="refused"}', values: 0+8x20}
    alert_rule_test:
      - alertname: RussianPokerRefusalsJumped
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: page, operation: settle, result: refused}
            exp_annotations: {summary: Many more rounds are refused than usual. The log has the error codes.}

  - name: a few disputes on a quiet night raise nothing
    interval: 1m
    input_series:
      - {series: 'russian_poker_rounds_total{operation="audit", result="mispaid"}', values: 0x10 1 2 3 3x20}
    alert_rule_test:
      - {alertname: RussianPokerMispaymentsJumped, eval_time: 20m, exp_alerts: []}

  - name: a misdeal every minute of the day is quiet, and five times as many are not
    interval: 1m
    input_series:
      - {series: 'russian_poker_http_requests_total{route="/v1/rounds/next", status="200"}', values: 0+500x731}
      - {series: 'russian_poker_violations_total{operation="next", code="duplicate_card"}', values: 0+1x700 705+5x30}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertname=~".*Jumped"}[700m])', eval_time: 700m, exp_samples: []}
    alert_rule_test:
      - alertname: RussianPokerViolationsInPlayJumped
        eval_time: 725m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: Many more rounds break a rule during play than usual. The log has the error codes.}
