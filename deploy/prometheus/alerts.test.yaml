# One server on which everything goes wrong, and one on which nothing does.
rule_files:
  - alerts.yaml

tests:
  - interval: 15s
    input_series:
      - { series: 'up{job="surfd",instance="bad"}', values: 0x80 }
      - { series: 'surfd_ticks_total{instance="bad"}', values: 500x80 }
      - { series: 'surfd_storage_lost_total{instance="bad"}', values: 0x40 1x40 }
      - { series: 'surfd_storage_up{instance="bad"}', values: 0x80 }
      - { series: 'surfd_storage_spooled{instance="bad"}', values: 3x80 }
      - { series: 'surfd_overruns_total{instance="bad"}', values: 0+5x80 }
      - { series: 'surfd_tick_seconds_bucket{instance="bad",le="0.008"}', values: 0+900x80 }
      - { series: 'surfd_tick_seconds_bucket{instance="bad",le="0.016"}', values: 0+960x80 }
      - { series: 'surfd_tick_seconds_bucket{instance="bad",le="+Inf"}', values: 0+960x80 }
      - { series: 'surfd_players{instance="bad"}', values: 63x80 }
      - { series: 'surfd_max_players{instance="bad"}', values: 64x80 }

      # Its database restarts once.
      - { series: 'up{job="surfd",instance="good"}', values: 1x80 }
      - { series: 'surfd_ticks_total{instance="good"}', values: 0+960x80 }
      - { series: 'surfd_storage_lost_total{instance="good"}', values: 0x80 }
      - { series: 'surfd_storage_up{instance="good"}', values: 1x57 0x3 1x20 }
      - { series: 'surfd_storage_spooled{instance="good"}', values: 0x57 2x3 0x20 }
      - { series: 'surfd_overruns_total{instance="good"}', values: 0x50 1x30 }
      - { series: 'surfd_tick_seconds_bucket{instance="good",le="0.008"}', values: 0+959x80 }
      - { series: 'surfd_tick_seconds_bucket{instance="good",le="0.016"}', values: 0+960x80 }
      - { series: 'surfd_tick_seconds_bucket{instance="good",le="+Inf"}', values: 0+960x80 }
      - { series: 'surfd_players{instance="good"}', values: 40x80 }
      - { series: 'surfd_max_players{instance="good"}', values: 64x80 }
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="SurfdDown",instance="bad"}', value: 1 }
          - { labels: '{alertname="SurfdStalled",instance="bad"}', value: 1 }
          - { labels: '{alertname="SurfdFinishesLost",instance="bad"}', value: 1 }
          - { labels: '{alertname="SurfdDatabaseAway",instance="bad"}', value: 1 }
          - { labels: '{alertname="SurfdFinishesWaiting",instance="bad"}', value: 1 }
          - { labels: '{alertname="SurfdFallingBehind",instance="bad"}', value: 1 }
          - { labels: '{alertname="SurfdSlowTicks",instance="bad"}', value: 1 }
          - { labels: '{alertname="SurfdNearlyFull",instance="bad"}', value: 1 }
