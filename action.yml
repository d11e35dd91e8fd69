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
    description: Whether to install Go when kmscheck has to be built. With false, the job's own Go builds it
    default: "true"
  cache:
    description: Whether to keep the built kmscheck in the repository's cache, so that later runs build nothing
    default: "true"

outputs:
  exit-code:
    description: 0 passed, 1 findings, 2 could not check
    value: ${{ steps.check.outputs.exit-code || '2' }}

runs:
  using: composite
  steps:
    - id: binary
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-binary.sh" locate
    - id: cached
      if: steps.binary.outputs.present != 'true' && inputs.cache == 'true'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.binary.outputs.directory }}
        key: ${{ steps.binary.outputs.key }}
    - id: go
      if: steps.binary.outputs.present != 'true' && steps.cached.outputs.cache-hit != 'true' && inputs.setup-go == 'true'
      uses: actions/setup-go@924ae3a1cded613372ab5595356fb5720e22ba16 # v6.5.0
      with:
        go-version: 1.26.x
        check-latest: true
        # This cache's key would be of the caller's modules, not kmscheck's.
        cache: false
    - id: build
      if: steps.binary.outputs.present != 'true' && steps.cached.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-binary.sh" build
    - if: always() && steps.go.outcome != 'skipped'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-binary.sh" restore-go
      env:
        JOB_GOROOT: ${{ steps.binary.outputs.goroot }}
        JOB_GOTOOLCHAIN: ${{ steps.binary.outputs.gotoolchain }}
    # Saved now, because a cache is saved at the job's end only if the check passes.
    - if: steps.build.outcome == 'success' && inputs.cache == 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.binary.outputs.directory }}
        key: ${{ steps.binary.outputs.key }}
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
