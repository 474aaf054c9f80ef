# Prometheus must scrape the services as job="samesay". tools/deploy/alert-cases.yaml fires each of these.
groups:
  - name: samesay
    rules:
      - alert: SamesayGatewayDown
        expr: absent(samesay_running_calls{job="samesay", service="gateway"})
        for: 3m
        labels: { severity: critical }
        annotations: { summary: No gateway reports metrics. }
      - alert: SamesayPodDown
        expr: up{job="samesay"} == 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: '{{ $labels.instance }} cannot be scraped. See its log.' }
      - alert: SamesayCallsFailing
        expr: |
          sum by (namespace, service) (rate(samesay_calls_total{job="samesay", code=~"INTERNAL|UNAVAILABLE|UNKNOWN|DEADLINE_EXCEEDED"}[5m]))
            / sum by (namespace, service) (rate(samesay_calls_total{job="samesay"}[5m])) > 0.02
        for: 5m
        labels: { severity: critical }
        annotations:
          {
            summary: "Over 2% of the {{ $labels.service }}'s calls fail. Look at the last service in the chain that does.",
          }
      - alert: SamesayShedding
        expr: sum by (namespace, service) (rate(samesay_refusals_total{job="samesay", reason=~"queue|late|streams"}[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          { summary: 'The {{ $labels.service }} sheds load. Scale the last service in the chain whose queue is long.' }
      - alert: SamesayCompareSlow
        expr: |
          histogram_quantile(0.95, sum by (namespace, le) (
            rate(samesay_call_duration_seconds_bucket{job="samesay", service="gateway", method="Compare"}[5m]))) > 1
        for: 10m
        labels: { severity: warning }
        annotations: { summary: One Compare in twenty takes over a second. }
      - alert: SamesayJobsWaiting
        expr: max by (namespace, kind) (samesay_job_lag_seconds{job="samesay"}) > 1800
        for: 5m
        labels: { severity: warning }
        annotations: { summary: 'A {{ $labels.kind }} job has waited half an hour. Add workers.' }
      - alert: SamesayJobsRetrying
        expr: sum by (namespace, kind) (increase(samesay_job_attempts_total{job="samesay", state="queued"}[30m])) > 5
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.kind }} jobs keep being tried again. See their workers' logs." }
      - alert: SamesayCertificateExpiring
        expr: min by (namespace, setting) (samesay_certificate_expiry_timestamp_seconds{job="samesay"}) - time() < 14 * 86400
        labels: { severity: warning }
        annotations: { summary: 'The certificate in {{ $labels.setting }} expires within two weeks. Renew it.' }
      - alert: SamesayReloadFailing
        expr: sum by (namespace, setting) (increase(samesay_reload_failures_total{job="samesay"}[30m])) > 0
        labels: { severity: warning }
        annotations:
          { summary: 'A change to {{ $labels.setting }} could not be read, so the old contents are still in use.' }
