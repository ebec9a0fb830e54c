# This file has not been run: it was written without a Docker engine. See docs/hosting.md.
x-loremark: &loremark
  build: .
  init: true
  environment:
    LOREMARK_URL: ${LOREMARK_URL:?set it in .env}
    LOREMARK_SECRET_KEY: ${LOREMARK_SECRET_KEY:?set it in .env}
    LOREMARK_DATABASE_URL: postgres://loremark:${POSTGRES_PASSWORD:?set it in .env}@database/loremark
    LOREMARK_SIGN_UP: ${LOREMARK_SIGN_UP:-no}
    LOREMARK_NO_BACKUPS: ${LOREMARK_NO_BACKUPS:-no}
    # The proxy's requests arrive from the network's gateway, which is fixed below.
    LOREMARK_TRUSTED_PROXY: ${LOREMARK_TRUSTED_PROXY:-172.30.84.1}
  volumes:
    - data:/data # with the backups

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: loremark
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, loremark]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

  migrate:
    <<: *loremark
    command: [loremark, migrate]
    depends_on:
      database: {condition: service_healthy}

  loremark:
    <<: *loremark
    restart: unless-stopped
    stop_grace_period: 5m # for the last backup
    ports:
      - 127.0.0.1:8420:8420
    depends_on:
      migrate: {condition: service_completed_successfully}

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.84.0/24
          gateway: 172.30.84.1

volumes:
  data:
  database:
