global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yaml

scrape_configs:
  - job_name: surfd
    static_configs:
      - targets: ["surfd:27080"]
