# A container for each role. docs/containers.md explains it.
#
#   docker compose up
#   docker compose run --rm browser run examples/hello.html
#   docker compose down

x-container: &container
  build:
    context: .
    args:
      BASE_IMAGE: ${BROWSERSIM_BASE_IMAGE:-debian:12-slim}
  user: ${BROWSERSIM_USER:-1000:1000}
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges]
  restart: unless-stopped

x-health: &health
  interval: 10s
  timeout: 2s

x-daemon: &daemon
  <<: *container
  command: [--listen, "0.0.0.0:7000", --token-file, /run/browsersim/token]
  healthcheck:
    <<: *health
    test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/7000"]
  networks: [roles]
  volumes:
    - token:/run/browsersim

services:
  browser:
    <<: *container
    command: [serve, --host, 0.0.0.0, --port, "${BROWSERSIM_PORT:-8417}"]
    depends_on: [renderer, network, gpu, plugin, site]
    environment:
      BROWSERSIM_REMOTE: renderer=renderer:7000,network=network:7000,gpu=gpu:7000,plugin=plugin:7000
      BROWSERSIM_TOKEN_FILE: /run/browsersim/token
      BROWSERSIM_SHOWN_HOST: localhost
      TMPDIR: /scratch
    healthcheck:
      <<: *health
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/${BROWSERSIM_PORT:-8417}"]
    networks: [roles, viewer]
    ports: ["127.0.0.1:${BROWSERSIM_PORT:-8417}:${BROWSERSIM_PORT:-8417}"]
    working_dir: /pages
    volumes:
      - token:/run/browsersim
      - scratch:/scratch
      - ${BROWSERSIM_PAGES:-.}:/pages

  renderer:
    <<: *daemon
    entrypoint: [browsersim-renderer]

  # Only this one can reach a web server. It reads local pages too, as a static server would.
  network:
    <<: *daemon
    entrypoint: [browsersim-network]
    networks: [roles, web]
    volumes:
      - token:/run/browsersim
      - scratch:/scratch:ro
      - ${BROWSERSIM_PAGES:-.}:/pages:ro

  gpu:
    <<: *daemon
    entrypoint: [browsersim-gpu]

  plugin:
    <<: *daemon
    entrypoint: [browsersim-plugin]

  # A web server with the examples: http://site/hello.html
  site:
    <<: *container
    entrypoint: [sh, -c, "trap 'exit 0' TERM; busybox httpd -f -h /usr/share/browsersim/examples & wait"]
    healthcheck:
      <<: *health
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/80"]
    networks: [web]

networks:
  roles:
    internal: true
  web: {}
  # Docker publishes no port of an internal network. Without address translation, this one has a way
  # in from the host and no way out to the web.
  viewer:
    driver_opts:
      com.docker.network.bridge.enable_ip_masquerade: "false"

# Both are in memory, and go with the containers.
volumes:
  # The first daemon to start puts a random token here.
  token: &in-memory
    driver_opts: {type: tmpfs, device: tmpfs, o: mode=1777}
  # Programs that are typed into the viewer.
  scratch: *in-memory
