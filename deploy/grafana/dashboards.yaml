apiVersion: 1
providers:
  - name: surfd
    type: file
    options:
      path: /etc/grafana/dashboards
