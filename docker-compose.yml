# Termsite for a team. Put POSTGRES_PASSWORD (letters and digits) in a file named .env, then:
#   docker compose up --detach && docker compose logs web
# docs/operation.md has the rest.
name: termsite

x-termsite: &termsite
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://termsite:${POSTGRES_PASSWORD:?Choose a password for the database and put it in .env}@postgres:5432/termsite
    REDIS_URL: redis://redis:6379/0
    TERMSITE_URL: ${TERMSITE_URL:-}
    TERMSITE_EMBEDDINGS: ${TERMSITE_EMBEDDINGS:-hub}
    TZ: ${TZ:-UTC}
  volumes:
    - data:/data

services:
  web:
    <<: *termsite
    command: [termsite, serve, --host, 0.0.0.0, --no-workers]
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health?only=database')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *termsite
    command: [termsite, worker]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD, termsite, worker, --check]
      interval: 60s
      start_period: 120s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: termsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database and put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, termsite]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Redis only wakes the workers, so it has nothing worth saving.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:
