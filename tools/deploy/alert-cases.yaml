# For `promtool test rules`: a healthy hour fires no alert, and a bad one fires each.
rule_files: [../../deploy/helm/samesay/files/alerts.yaml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="samesay"}', values: 1x60 }
      - { series: 'samesay_running_calls{job="samesay", service="gateway"}', values: 3x60 }
      - { series: 'samesay_calls_total{job="samesay", code="OK"}', values: 0+1000x60 }
      - { series: 'samesay_calls_total{job="samesay", code="UNAVAILABLE"}', values: 0+10x60 }
      - { series: 'samesay_calls_total{job="samesay", code="INVALID_ARGUMENT"}', values: 0+500x60 }
      - { series: 'samesay_refusals_total{job="samesay", reason="rate"}', values: 0+100x60 }
      - {
          series: 'samesay_call_duration_seconds_bucket{job="samesay", service="gateway", method="Compare", le="1"}',
          values: 0+97x60,
        }
      - {
          series: 'samesay_call_duration_seconds_bucket{job="samesay", service="gateway", method="Compare", le="10"}',
          values: 0+100x60,
        }
      - {
          series: 'samesay_call_duration_seconds_bucket{job="samesay", service="gateway", method="Compare", le="+Inf"}',
          values: 0+100x60,
        }
      - { series: 'samesay_job_lag_seconds{job="samesay"}', values: 600x60 }
      - { series: 'samesay_job_attempts_total{job="samesay", state="succeeded"}', values: 0+1x60 }
      - { series: 'samesay_certificate_expiry_timestamp_seconds{job="samesay"}', values: 2000000x60 }
      - { series: 'samesay_reload_failures_total{job="samesay"}', values: 1x60 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 1h, exp_samples: [] }
  - interval: 1m
    input_series:
      - { series: 'up{job="samesay"}', values: 0x60 }
      - { series: 'samesay_calls_total{job="samesay", code="OK"}', values: 0+1000x60 }
      - { series: 'samesay_calls_total{job="samesay", code="UNAVAILABLE"}', values: 0+30x60 }
      - { series: 'samesay_refusals_total{job="samesay", reason="queue"}', values: 0+1x60 }
      - {
          series: 'samesay_call_duration_seconds_bucket{job="samesay", service="gateway", method="Compare", le="1"}',
          values: 0+90x60,
        }
      - {
          series: 'samesay_call_duration_seconds_bucket{job="samesay", service="gateway", method="Compare", le="10"}',
          values: 0+100x60,
        }
      - {
          series: 'samesay_call_duration_seconds_bucket{job="samesay", service="gateway", method="Compare", le="+Inf"}',
          values: 0+100x60,
        }
      - { series: 'samesay_job_lag_seconds{job="samesay"}', values: 0+60x60 }
      - { series: 'samesay_job_attempts_total{job="samesay", state="queued"}', values: 0+1x60 }
      - { series: 'samesay_certificate_expiry_timestamp_seconds{job="samesay"}', values: 1000000x60 }
      - { series: 'samesay_reload_failures_total{job="samesay"}', values: 0x50 1x10 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1h
        exp_samples:
          - { labels: '{alertname="SamesayGatewayDown"}', value: 1 }
          - { labels: '{alertname="SamesayPodDown"}', value: 1 }
          - { labels: '{alertname="SamesayCallsFailing"}', value: 1 }
          - { labels: '{alertname="SamesayShedding"}', value: 1 }
          - { labels: '{alertname="SamesayCompareSlow"}', value: 1 }
          - { labels: '{alertname="SamesayJobsWaiting"}', value: 1 }
          - { labels: '{alertname="SamesayJobsRetrying"}', value: 1 }
          - { labels: '{alertname="SamesayCertificateExpiring"}', value: 1 }
          - { labels: '{alertname="SamesayReloadFailing"}', value: 1 }
