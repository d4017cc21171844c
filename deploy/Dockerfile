# Outpost's server. From the repository's root:
#   docker build -f deploy/Dockerfile -t outpost-server .

FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# Without --build-arg VERSION=..., Go takes the version from Git.
ARG VERSION=""
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-X main.version=${VERSION}" -o /out/outpost-server ./examples/outpost/cmd/outpost-server
RUN mkdir /out/data

FROM scratch
# For NATS or PostgreSQL over TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/outpost-server /outpost-server
COPY --from=build --chown=65532:65532 /out/data /data
# A number, so that Kubernetes can tell that it is not root.
USER 65532:65532
ENV OUTPOST_DIR=/data
ENV OUTPOST_LISTEN=:27960
ENV OUTPOST_METRICS=:9100
ENV OUTPOST_LOG_FORMAT=json
VOLUME /data
EXPOSE 27960/udp 9100/tcp
# This shows that the server answers. /healthz on port 9100 also shows that it ticks.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["/outpost-server", "status", "127.0.0.1:27960"]
ENTRYPOINT ["/outpost-server"]
