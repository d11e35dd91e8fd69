name: kmscheck
description: Find wrong IBM Cloud KMS wiring in Terraform, before apply
branding:
  icon: lock
  color: blue

inputs:
  paths:
    description: Directories, Terraform files or variable files, one to a line
    default: .
  working-directory:
    description: The directory to run in. Every other path is relative to it
    default: .
  var-files:
    description: Variable files, one to a line. The last wins
  fail-on:
    description: "The least severity that fails the step: error, warning, notice or never"
    default: warning
  cloud:
    description: offline, live, or auto to verify in IBM Cloud when the environment holds credentials
    default: auto
  sarif-file:
    description: Where to write SARIF for code scanning
  args:
    description: More arguments, one to a line and without quotes, such as --baseline=kmscheck-baseline.json
  setup-go:
    description: Whether to install the Go that builds kmscheck. It stays on PATH for later steps
    default: "true"

outputs:
  exit-code:
    description: 0 passed, 1 findings, 2 could not check
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    - if: inputs.setup-go == 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        # The cache's key would be of the caller's modules, not kmscheck's.
        cache: false
    - id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
      # An expression inside run would be script text. In the environment it is data.
      env:
        KMSCHECK_PATHS: ${{ inputs.paths }}
        KMSCHECK_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        KMSCHECK_VAR_FILES: ${{ inputs.var-files }}
        KMSCHECK_FAIL_ON: ${{ inputs.fail-on }}
        KMSCHECK_CLOUD: ${{ inputs.cloud }}
        KMSCHECK_SARIF_FILE: ${{ inputs.sarif-file }}
        KMSCHECK_ARGS: ${{ inputs.args }}
