# A fleet of two servers on one machine. It needs Compose 2.23.1 or later, and these in the environment or in deploy/.env:
#   PUBLIC_HOST                        the name or IPv4 address that players reach this machine at
#   NATS_PASSWORD, POSTGRES_PASSWORD   letters and digits, as they go into URLs: openssl rand -hex 24
name: outpost

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # The drain time, and a minute to store all.
  stop_grace_period: 3m
  depends_on:
    nats:
      condition: service_started
    postgres:
      condition: service_healthy

x-environment: &environment
  OUTPOST_DRAIN_TIME: 2m
  OUTPOST_NATS: nats://outpost:${NATS_PASSWORD:?choose a password for NATS}@nats:4222
  OUTPOST_DATABASE: postgres://outpost:${POSTGRES_PASSWORD:?choose a password for PostgreSQL}@postgres:5432/outpost

services:
  server-1:
    <<: *server
    environment:
      <<: *environment
      OUTPOST_NAME: Outpost 1
      OUTPOST_ADVERTISE: ${PUBLIC_HOST:?name the host that players reach}:27960
      OUTPOST_DIRECTORY: ":27960"
    ports: ["27960:27960/udp", "27960:27960/tcp"]
    volumes: ["server-1:/data"]

  server-2:
    <<: *server
    environment:
      <<: *environment
      OUTPOST_NAME: Outpost 2
      OUTPOST_ADVERTISE: ${PUBLIC_HOST:?name the host that players reach}:27961
    ports: ["27961:27960/udp"]
    volumes: ["server-2:/data"]

  # It needs no volume, as the fleet keeps all in memory.
  nats:
    image: nats:2
    restart: unless-stopped
    command: ["--config", "/fleet.conf"]
    configs:
      - source: nats
        target: /fleet.conf

  # For a game with a store. Outpost has none, and only warns that the database is not used.
  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: outpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for PostgreSQL}
    healthcheck:
      # Over TCP, which is closed while the image sets up a new database.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "outpost"]
      interval: 5s
      start_period: 1m
    volumes: ["postgres:/var/lib/postgresql"]

configs:
  # A file, as other users of the machine can see a command line.
  nats:
    content: |
      port: 4222
      jetstream { store_dir: "/data" }
      authorization { user: "outpost", password: "${NATS_PASSWORD:?choose a password for NATS}" }

volumes:
  server-1:
  server-2:
  postgres:
