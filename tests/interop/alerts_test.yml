# For `promtool test rules`. Each alert fires for a sick server, and not for a sound one or one that only stumbled.
rule_files: [../../server/deploy/alerts.yml]
evaluation_interval: 30s
tests:
  - name: down
    interval: 30s
    input_series:
      - {series: 'up{job="farplane", instance="sick"}', values: 1 0x10}
      - {series: 'up{job="farplane", instance="restarted"}', values: 1 1 1 1 0 1x6}
      - {series: 'up{job="other", instance="other"}', values: 0x11}
    alert_rule_test:
      - alertname: FarplaneDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: farplane, instance: sick}
            exp_annotations: {summary: sick does not answer}

  - name: stuck
    interval: 30s
    input_series:
      - {series: 'farplane_report_age_seconds{instance="sick"}', values: 0+30x10}
      - {series: 'farplane_report_age_seconds{instance="sound"}', values: 0.2x10}
    alert_rule_test:
      - alertname: FarplaneStuck
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, instance: sick}
            exp_annotations: {summary: The tick loop of sick has stopped}

  - name: slow ticks
    interval: 1m
    input_series:
      - {series: 'farplane_tick_seconds_bucket{instance="sick", le="0.0166"}', values: 0+3000x15}
      - {series: 'farplane_tick_seconds_bucket{instance="sick", le="0.025"}', values: 0+3600x15}
      - {series: 'farplane_tick_seconds_bucket{instance="sick", le="+Inf"}', values: 0+3600x15}
      - {series: 'farplane_tick_seconds_bucket{instance="sound", le="0.0166"}', values: 0+3590x15}
      - {series: 'farplane_tick_seconds_bucket{instance="sound", le="0.025"}', values: 0+3600x15}
      - {series: 'farplane_tick_seconds_bucket{instance="sound", le="+Inf"}', values: 0+3600x15}
    alert_rule_test:
      - alertname: FarplaneSlowTicks
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, instance: sick}
            exp_annotations: {summary: "sick cannot keep 60 Hz: lower max_players or fill, or give it a core of its own"}

  - name: overloaded
    interval: 30s
    input_series:
      - {series: 'farplane_ticks_total{instance="starved"}', values: 0+900x20}
      - {series: 'farplane_late_ticks_total{instance="starved"}', values: 0x20}
      - {series: 'farplane_skipped_ticks_total{instance="starved"}', values: 0+900x20}
      - {series: 'farplane_ticks_total{instance="throttled"}', values: 0+1800x20}
      - {series: 'farplane_late_ticks_total{instance="throttled"}', values: 0+450x20}
      - {series: 'farplane_skipped_ticks_total{instance="throttled"}', values: 0x20}
      - {series: 'farplane_ticks_total{instance="stumbled"}', values: 0+1800x20}
      - {series: 'farplane_late_ticks_total{instance="stumbled"}', values: 0x7 10x12}
      - {series: 'farplane_skipped_ticks_total{instance="stumbled"}', values: 0x7 600x12}
      - {series: 'farplane_ticks_total{instance="empty"}', values: 0x20}
      - {series: 'farplane_late_ticks_total{instance="empty"}', values: 0x20}
      - {series: 'farplane_skipped_ticks_total{instance="empty"}', values: 0x20}
    alert_rule_test:
      - alertname: FarplaneOverloaded
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: critical, instance: starved}
            exp_annotations: {summary: "starved delays or skips 50% of its ticks: give it a core of its own"}
          - exp_labels: {severity: critical, instance: throttled}
            exp_annotations: {summary: "throttled delays or skips 25% of its ticks: give it a core of its own"}

  - name: packet loss
    interval: 1m
    input_series:
      - {series: 'farplane_loss_ratio{instance="sick", over="mean"}', values: 0.1x10}
      - {series: 'farplane_players{instance="sick"}', values: 4x10}
      - {series: 'farplane_loss_ratio{instance="few", over="mean"}', values: 0.1x10}
      - {series: 'farplane_players{instance="few"}', values: 3x10}
      - {series: 'farplane_loss_ratio{instance="sound", over="mean"}', values: 0.01x10}
      - {series: 'farplane_loss_ratio{instance="sound", over="max"}', values: 0.3x10}
      - {series: 'farplane_players{instance="sound"}', values: 30x10}
    alert_rule_test:
      - alertname: FarplanePacketLoss
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, instance: sick, over: mean}
            exp_annotations: {summary: Players on sick lose 10% of their datagrams}

  - name: flood
    interval: 1m
    input_series:
      - {series: 'farplane_drops_total{instance="sick", cause="bad_cookie"}', values: 0+45000x15}
      - {series: 'farplane_drops_total{instance="sick", cause="malformed"}', values: 0+45000x15}
      - {series: 'farplane_drops_total{instance="sound", cause="bad_cookie"}', values: 0+45000x15}
    alert_rule_test:
      - alertname: FarplaneFlood
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, instance: sick}
            exp_annotations: {summary: sick throws away 1.5k datagrams a second}

  - name: full
    interval: 1m
    input_series:
      - {series: 'farplane_refusals_total{instance="sick", cause="full"}', values: 0+1x20}
      - {series: 'farplane_refusals_total{instance="sound", cause="full"}', values: 0+0.5x20}
      - {series: 'farplane_refusals_total{instance="sound", cause="wrong_password"}', values: 0+5x20}
    alert_rule_test:
      - alertname: FarplaneFull
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: info, instance: sick, cause: full}
            exp_annotations: {summary: sick is turning players away}

  - name: unsaved
    interval: 1m
    input_series:
      - {series: 'farplane_unsaved_rounds{instance="sick"}', values: 0 1 1 2 2}
      - {series: 'farplane_unsaved_rounds{instance="sound"}', values: 0 0 1 0 0}
    alert_rule_test:
      - alertname: FarplaneUnsavedRounds
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, instance: sick}
            exp_annotations: {summary: "sick cannot save results or records: see its log, and the disk"}
