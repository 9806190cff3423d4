# One server with PostgreSQL, Prometheus and Grafana. See docs/fleets.md.
name: surfd

services:
  surfd:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: surfd
    environment:
      SURFD_DATABASE: postgres://surfd@postgres/surfd
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      SURFD_DRAIN_TIME: 1m
    stop_grace_period: 75s
    ports:
      - 27015:27015/udp
      # For players on other machines, set SURFD_PUBLIC above, and publish 27080:27080 and 80:80 instead.
      - 127.0.0.1:27080:27080
    volumes:
      - surfd:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: surfd
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, surfd]
      interval: 5s
      retries: 12
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?choose a password for Grafana's admin}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/surfd.json
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - ./grafana/datasources.yaml:/etc/grafana/provisioning/datasources/surfd.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/surfd.yaml:ro
      - ./grafana/surfd.json:/etc/grafana/dashboards/surfd.json:ro
      - grafana:/var/lib/grafana
    restart: unless-stopped

volumes:
  surfd:
  postgres:
  prometheus:
  grafana:
