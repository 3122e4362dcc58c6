# The server and the bots. From the top of the source tree:
#   docker build -f server/deploy/Dockerfile -t farplane .
FROM debian:12-slim AS build
WORKDIR /src
COPY . .
RUN ./run server --version && ./run bots --version

FROM debian:12-slim
RUN apt-get update && apt-get install -y --no-install-recommends \
        ca-certificates libcpp-httplib0.11 libcurl4 libdraco7 libenet7 libfmt9 libicu72 liblua5.4-0 libmeshoptimizer2d \
        libprometheus-cpp-core1.0 libsodium23 libsqlite3-0 libstb0 libsystemd0 libtomlplusplus3 libutf8proc2 libzstd1 \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 -m 0700 /data
COPY --from=build /src/build/release/bin/farplane-server /src/build/release/bin/farplane-bots /usr/local/bin/
COPY assets /usr/local/share/farplane
USER 10001:10001
ENV FARPLANE_DATA_DIR=/data HOME=/data
WORKDIR /data
VOLUME /data
EXPOSE 32000/udp
ENTRYPOINT ["farplane-server"]
