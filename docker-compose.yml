# A container for each role. docs/containers.md explains it.
#
#   docker compose run --rm browser run examples/hello.html
#   docker compose down

x-container: &container
  build:
    context: .
    args:
      BASE_IMAGE: ${BROWSERSIM_BASE_IMAGE:-debian:12-slim}
  user: ${BROWSERSIM_USER:-0:0}
  read_only: true
  security_opt: [no-new-privileges]
  networks: [roles]
  volumes:
    - token:/run/browsersim

x-daemon: &daemon
  <<: *container
  command: [--listen, "0.0.0.0:7000", --token-file, /run/browsersim/token]
  cap_drop: [ALL]

services:
  browser:
    <<: *container
    depends_on: [renderer, network, gpu, plugin]
    environment:
      BROWSERSIM_REMOTE: renderer=renderer:7000,network=network:7000,gpu=gpu:7000,plugin=plugin:7000
      BROWSERSIM_TOKEN_FILE: /run/browsersim/token
    working_dir: /pages
    volumes:
      - token:/run/browsersim
      - ${BROWSERSIM_PAGES:-.}:/pages

  renderer:
    <<: *daemon
    entrypoint: [browsersim-renderer]

  # Only this one can reach the outside.
  network:
    <<: *daemon
    entrypoint: [browsersim-network]
    # So that root may read pages that belong to another user.
    cap_add: [DAC_OVERRIDE]
    networks: [roles, outside]
    volumes:
      - token:/run/browsersim
      - ${BROWSERSIM_PAGES:-.}:/pages:ro

  gpu:
    <<: *daemon
    entrypoint: [browsersim-gpu]

  plugin:
    <<: *daemon
    entrypoint: [browsersim-plugin]

networks:
  roles:
    internal: true
  outside: {}

volumes:
  # The first daemon to start puts a random token here. It is in memory, and goes with the containers.
  token:
    driver_opts: {type: tmpfs, device: tmpfs, o: mode=1777}
