groups:
  - name: farplane
    rules:
      - alert: FarplaneDown
        expr: up{job="farplane"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer"
      - alert: FarplaneStuck
        expr: farplane_report_age_seconds > 3
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "The tick loop of {{ $labels.instance }} has stopped"
      - alert: FarplaneSlowTicks
        expr: histogram_quantile(0.99, rate(farplane_tick_seconds_bucket[5m])) > 0.0166
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot keep 60 Hz: lower max_players or fill, or give it a core of its own"
      - alert: FarplaneOverloaded
        # A starved server's ticks may each be quick. It shows in those that are late or never run.
        expr: >-
          (rate(farplane_late_ticks_total[2m]) + rate(farplane_skipped_ticks_total[2m]))
          / (rate(farplane_ticks_total[2m]) + rate(farplane_skipped_ticks_total[2m])) > 0.05
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} delays or skips {{ $value | humanizePercentage }} of its ticks: give it a core of its own"
      - alert: FarplanePacketLoss
        expr: farplane_loss_ratio{over="mean"} > 0.05 and ignoring(over) farplane_players >= 4
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Players on {{ $labels.instance }} lose {{ $value | humanizePercentage }} of their datagrams"
      - alert: FarplaneFlood
        expr: sum without (cause) (rate(farplane_drops_total[5m])) > 1000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} throws away {{ $value | humanize }} datagrams a second"
      - alert: FarplaneFull
        expr: increase(farplane_refusals_total{cause="full"}[15m]) > 10
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.instance }} is turning players away"
      - alert: FarplaneUnsavedRounds
        expr: farplane_unsaved_rounds > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot save results or records: see its log, and the disk"
