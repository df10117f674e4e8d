global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: russian-poker
    static_configs:
      - targets: ["russian-poker:8000"]
