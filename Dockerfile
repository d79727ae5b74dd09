# One image holds every program; docker-compose.yml gives each role a container of it.
# The base must be Debian 12, whose names the packages below go by.
ARG BASE_IMAGE=debian:12-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /source
COPY . .
# Programs that were put in prebuilt/ are taken as they are.
RUN test -d prebuilt || { ./dev build && mv build/bin prebuilt; }

FROM ${BASE_IMAGE}
RUN apt-get update \
 && apt-get install --yes --no-install-recommends \
      ca-certificates fontconfig fonts-dejavu-core fonts-liberation2 fonts-noto-cjk \
      libcurl4 libgumbo1 libharfbuzz0b libmozjs-102-0 libpixman-1-0 \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/prebuilt/ /usr/local/bin/
ENTRYPOINT ["browsersim"]
