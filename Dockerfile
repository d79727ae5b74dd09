# One image holds every program; docker-compose.yml gives each role a container of it.
ARG BASE_IMAGE=debian:12-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /source
COPY . .
# A package that was put in prebuilt/ is taken as it is.
RUN test -d prebuilt || { ./dev package && mkdir prebuilt && mv build/*.deb prebuilt; }
RUN dpkg-deb --extract prebuilt/*.deb /files && dpkg-deb --field prebuilt/*.deb Depends >/depends

FROM ${BASE_IMAGE}
COPY --from=build /depends /tmp/
# BusyBox is the `site` service's web server.
RUN apt-get update \
 && apt-get satisfy --yes --no-install-recommends "$(cat /tmp/depends), busybox" \
 && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/depends
COPY --from=build /files/ /
USER 1000:1000
ENTRYPOINT ["browsersim"]
