# The directory. From the top of the source tree:
#   docker build -f server/deploy/directory.Dockerfile -t farplane-directory .
FROM debian:12-slim AS build
WORKDIR /src
COPY . .
RUN ./run directory --version

FROM debian:12-slim
RUN apt-get update && apt-get install -y --no-install-recommends \
        libcpp-httplib0.11 libenet7 libfmt9 libicu72 libprometheus-cpp-core1.0 libsodium23 libsystemd0 \
        libtomlplusplus3 libutf8proc2 zlib1g \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /src/build/release/bin/farplane-directory /usr/local/bin/
USER 10001:10001
EXPOSE 32100/tcp 32100/udp 32200/udp
ENTRYPOINT ["farplane-directory"]
