# From the repository's root: docker build --file deploy/Dockerfile --tag surfd .

FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/source/target \
    cargo build --release --locked \
    && install --strip target/release/surfd /surfd \
    && mkdir /data

# It has a shell, which the load test's Job needs.
FROM debian:bookworm-slim
# For --public, and for a PostgreSQL with sslmode=verify-full.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /surfd /usr/local/bin/
COPY --from=build --chown=10001:10001 /data /data
USER 10001:10001
WORKDIR /data
ENV SURFD_DATA=/data SURFD_HTTP=0.0.0.0:27080
VOLUME /data
EXPOSE 27015/udp 27080/tcp 80/tcp
ENTRYPOINT ["surfd"]
