#!/usr/bin/env bash
# The GitHub Action's last step: turns the inputs into arguments, and runs kmscheck.
# It keeps to bash 3.2, which macOS runners have.
set -euo pipefail

finish() {
  echo "exit-code=$1" >>"$GITHUB_OUTPUT"
  exit "$1"
}

# No message may quote an input, which could then pass for a workflow command.
refuse() {
  echo "::error title=kmscheck could not check::$1"
  finish 2
}

# add_lines PREFIX TEXT adds an argument for each line of TEXT that is not blank.
add_lines() {
  local line
  while read -r line; do
    if [[ -n $line ]]; then
      args+=("$1$line")
    fi
  done <<<"${2//$'\r'/}"
}

args=(--format=github "--format=markdown=$GITHUB_STEP_SUMMARY" "--fail-on=${KMSCHECK_FAIL_ON:-warning}")
case ${KMSCHECK_CLOUD:-auto} in
  auto) ;;
  offline | live) args+=("--$KMSCHECK_CLOUD") ;;
  *) refuse "The input cloud must be auto, offline or live." ;;
esac
add_lines --format=sarif= "${KMSCHECK_SARIF_FILE:-}"
add_lines --var-file= "${KMSCHECK_VAR_FILES:-}"
add_lines "" "${KMSCHECK_ARGS:-}"
args+=(--)
add_lines "" "${KMSCHECK_PATHS:-}"

CDPATH='' cd -- "${KMSCHECK_WORKING_DIRECTORY:-.}" >/dev/null 2>&1 ||
  refuse "The input working-directory names no directory. Check out the repository in an earlier step."

binary=$(bash "$GITHUB_ACTION_PATH/scripts/action-binary.sh" build) || finish 2

status=0
"$binary" "${args[@]}" || status=$?
finish "$status"
