FROM golang:1.26 AS build
WORKDIR /src
COPY . .
RUN CGO_ENABLED=0 go build -buildvcs=false -trimpath -ldflags="-s -w" -o .tools/kmscheck ./cmd/kmscheck
RUN bash scripts/licences.sh cmd/kmscheck .tools/licences

# Alpine has the shell that CI jobs need, and the root certificates that live checks need.
FROM alpine:3
COPY --from=build /src/.tools/kmscheck /usr/local/bin/kmscheck
COPY --from=build /src/.tools/licences /usr/share/doc/kmscheck
USER 65534:65534
WORKDIR /work
ENTRYPOINT ["kmscheck"]
