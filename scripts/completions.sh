#!/usr/bin/env bash
# Writes the shell completions that a release ships.
set -euo pipefail
cd "$(dirname "$0")/.."

out=.tools/completions
mkdir -p "$out"
go run ./cmd/kmscheck completion bash >"$out/kmscheck.bash"
go run ./cmd/kmscheck completion zsh >"$out/_kmscheck"
go run ./cmd/kmscheck completion fish >"$out/kmscheck.fish"
go run ./cmd/kmscheck completion powershell >"$out/kmscheck.ps1"
