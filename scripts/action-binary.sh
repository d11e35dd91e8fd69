#!/usr/bin/env bash
# Provides the GitHub Action's kmscheck, which is built from the action's own checkout.
# It keeps to bash 3.2, which macOS runners have.
#
#   locate      writes the cache's key and directory, and the job's Go, as the step's outputs
#   build       builds kmscheck unless it is there, and prints its path
#   restore-go  puts back the Go and GOTOOLCHAIN that the job had before actions/setup-go
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

# macOS has only the second.
sha256=(sha256sum)
command -v sha256sum >/dev/null || sha256=(shasum -a 256)

source_hash=$(
  find go.mod go.sum cmd internal pkg rules scripts/action-binary.sh \
    -name testdata -prune -o -type f ! -name '*_test.go' -exec "${sha256[@]}" {} + |
    LC_ALL=C sort | "${sha256[@]}" | cut -c1-32
)
directory=$RUNNER_TEMP/kmscheck-$source_hash
binary=$directory/kmscheck
if [[ ${RUNNER_OS:-} == Windows ]]; then
  binary+=.exe
fi

case $1 in
  locate)
    {
      echo "key=kmscheck-$RUNNER_OS-$RUNNER_ARCH-$source_hash"
      echo "directory=$directory"
      echo "present=$([[ -x $binary ]] && echo true)"
      echo "goroot=$(GOTOOLCHAIN=local go env GOROOT 2>/dev/null)"
      echo "gotoolchain=${GOTOOLCHAIN:-}"
    } >>"$GITHUB_OUTPUT"
    ;;
  build)
    # The job's own Go settings may be for another workspace or platform.
    # Without cgo, a cached binary also runs in a job that has another C library.
    if [[ ! -x $binary ]] && ! GOWORK=off GOFLAGS='' GOROOT='' GOOS='' GOARCH='' GOAMD64='' CGO_ENABLED=0 \
      go build -buildvcs=false -trimpath -ldflags='-s -w' -o "$binary" ./cmd/kmscheck >&2; then
      echo "::error title=kmscheck could not check::kmscheck could not be built." \
        "Leave the input setup-go on, or install the Go that its go.mod names." >&2
      exit 2
    fi
    echo "$binary"
    ;;
  restore-go)
    # A step can neither unset a variable nor shorten PATH. But Go takes an empty
    # variable as unset, and the directory that is added last is searched first.
    echo "GOTOOLCHAIN=$JOB_GOTOOLCHAIN" >>"$GITHUB_ENV"
    if [[ -n $JOB_GOROOT ]]; then
      echo "$JOB_GOROOT/bin" >>"$GITHUB_PATH"
    fi
    ;;
esac
