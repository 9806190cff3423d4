groups:
  - name: surfd
    rules:
      - alert: SurfdDown
        expr: up{job="surfd"} == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: The server does not answer. }

      - alert: SurfdStalled
        expr: rate(surfd_ticks_total[1m]) == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: The server answers but runs no ticks. }

      - alert: SurfdFinishesLost
        expr: increase(surfd_storage_lost_total[15m]) > 0
        labels: { severity: critical }
        annotations: { summary: Finishes could not be stored. The log says why. }

      - alert: SurfdDatabaseAway
        expr: surfd_storage_up == 0
        for: 2m
        labels: { severity: warning }
        annotations: { summary: The database does not answer. }

      - alert: SurfdFinishesWaiting
        expr: surfd_storage_spooled > 0
        for: 10m
        labels: { severity: warning }
        annotations: { summary: Finishes wait in the data folder. Keep it until they are stored. }

      - alert: SurfdFallingBehind
        expr: rate(surfd_overruns_total[5m]) > 0.1
        for: 5m
        labels: { severity: warning }
        annotations: { summary: Ticks keep starting late. The server needs more CPU or fewer players. }

      - alert: SurfdSlowTicks
        expr: histogram_quantile(0.99, rate(surfd_tick_seconds_bucket[5m])) > 0.008
        for: 5m
        labels: { severity: warning }
        annotations: { summary: One tick in a hundred takes over 8 ms. }

      - alert: SurfdNearlyFull
        expr: surfd_players / surfd_max_players > 0.9
        for: 10m
        labels: { severity: info }
        annotations: { summary: Over nine tenths of the places are taken. }
