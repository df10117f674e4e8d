apiVersion: 1
providers:
  - name: russian-poker
    options: {path: /etc/grafana/dashboards}
