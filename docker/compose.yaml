name: tilehall

x-tilehall: &tilehall
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  init: true
  environment:
    SECRET_KEY: ${SECRET_KEY:?Set it in docker/.env}
    DATABASE_URL: postgresql://tilehall:${POSTGRES_PASSWORD:?Set it in docker/.env}@postgres:5432/tilehall
    REDIS_URL: redis://redis:6379/0
    TILEHALL_IN_CONTAINER: "1"
    SITE_URL: ${SITE_URL:-}
    EMAIL_URL: ${EMAIL_URL:-}
    TRUSTED_PROXIES: ${TRUSTED_PROXIES:-}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    HSTS_INCLUDE_SUBDOMAINS: ${HSTS_INCLUDE_SUBDOMAINS:-}
    HSTS_PRELOAD: ${HSTS_PRELOAD:-}
    WORDNIK_URL: ${WORDNIK_URL:-}
    LOG_LEVEL: ${LOG_LEVEL:-INFO}
  volumes:
    - data:/data
  logging: &logging
    driver: local
  # The web service has migrated by the time it is healthy.
  depends_on:
    web: { condition: service_healthy }
    redis: { condition: service_healthy }

x-check: &check
  interval: 60s
  timeout: 20s
  start_period: 60s

services:
  web:
    <<: *tilehall
    command: tilehall serve --host 0.0.0.0 --port 8000 --workers ${WEB_PROCESSES:-2}
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck:
      <<: *check
      interval: 10s
      start_period: 10m
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=15)"]

  # Pairings have a worker to themselves, so that a long replay never delays one.
  urgent-worker:
    <<: *tilehall
    command: celery -A tilehall.celery worker --queues urgent --concurrency ${URGENT_PROCESSES:-2} --without-mingle --without-gossip
    healthcheck:
      <<: *check
      test: [CMD, tilehall, checkworkers, --lane, urgent]

  worker:
    <<: *tilehall
    command: celery -A tilehall.celery worker --queues ordinary --concurrency ${WORKER_PROCESSES:-2} --without-mingle --without-gossip
    healthcheck:
      <<: *check
      test: [CMD, tilehall, checkworkers, --lane, ordinary]

  beat:
    <<: *tilehall
    command: celery -A tilehall.celery beat
    healthcheck:
      <<: *check
      test: [CMD, tilehall, checkworkers]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tilehall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in docker/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    logging: *logging
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, tilehall]
      interval: 5s
      start_period: 60s

  # It only wakes workers, so it keeps nothing.
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, "", --appendonly, "no"]
    logging: *logging
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s

volumes:
  data:
  postgres:
