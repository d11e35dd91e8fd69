#!/usr/bin/env bash
# licences.sh PROGRAM OUT fills the directory OUT with the licences that must go with
# the program in the directory PROGRAM: those of Go and of each module that is linked
# into it on some platform, and the project's own if it has one.
set -euo pipefail
shopt -s nullglob nocaseglob
cd "$(dirname "$0")/.."
program=$1 out=$2

# notice NAME DIRECTORY
notice() {
  local file files=("$2"/{licen[cs]e,copying,notice,patents}*)
  if [[ ${#files[@]} -eq 0 ]]; then
    echo "$1 has no licence file in $2. Find out whether it may be distributed." >&2
    exit 1
  fi
  for file in "${files[@]}"; do
    if [[ -f $file ]]; then
      printf '\n======== %s: %s ========\n\n' "$1" "${file##*/}"
      cat "$file"
    fi
  done
}

# The plugin's go.mod replaces kmscheck with this checkout, which is no third party.
modules=$(
  for os in linux darwin windows; do
    GOOS=$os CGO_ENABLED=0 go list -C "$program" -deps \
      -f '{{with .Module}}{{if not (or .Main .Replace)}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' . || exit
  done | LC_ALL=C sort -u
)

mkdir -p "$out"
for file in {licen[cs]e,copying}*; do
  cp "$file" "$out/"
done
{
  echo "This program includes the software below."
  echo "To get a module's source, run: go mod download MODULE@VERSION"
  notice "$(go env GOVERSION)" "$(go env GOROOT)"
  while read -r module directory; do
    notice "$module" "$directory"
  done <<<"$modules"
} >"$out/THIRD_PARTY_NOTICES.txt"
