name: russian-poker

services:
  russian-poker:
    build: ..
    image: russian-poker:2.0.0
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 35s
    environment:
      RUSSIAN_POKER_RULESETS: /etc/russian-poker/rulesets
      RUSSIAN_POKER_API_KEYS: # Passed on if it is set.
    volumes:
      - ./kubernetes/rulesets:/etc/russian-poker/rulesets:ro
    ports: ["127.0.0.1:8000:8000"]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?choose a password for Grafana's admin}
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/prometheus.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/provider.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/russian-poker.json:ro
    ports: ["127.0.0.1:3000:3000"]

volumes:
  prometheus:
