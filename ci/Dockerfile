# Build from the project's root: docker build -f ci/Dockerfile -t planfuzz .
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go build -o /planfuzz ./cmd/planfuzz

FROM debian:bookworm-slim
COPY --from=build /planfuzz /usr/local/bin/planfuzz
COPY ci/nightly /planfuzz/ci/nightly
COPY corpus/cases/known /planfuzz/corpus/cases/known
ENV PLANFUZZ=/usr/local/bin/planfuzz OUT=/results
USER 1000:1000
ENTRYPOINT ["/planfuzz/ci/nightly"]
CMD ["shard"]
