name: Accord Archive
description: Check multi-agent decision logs against their protocol, with a note on each line that breaks a rule.
branding:
  icon: check-square
  color: gray-dark

inputs:
  paths:
    description: Files or folders to check, one to a line. By default, the sources in the settings.
    default: ""
  since-ref:
    description: Take the policy from this ref, the target branch's tip, and guard its concluded runs. It needs fetch-depth 0.
    default: ""
  require:
    description: Invariants that may not be unproven, separated by commas.
    default: ""
  fail-on:
    description: The mildest breach that fails; error, warning or never.
    default: ""
  allow-unconfirmed:
    description: If true, a run that its evidence cannot confirm passes.
    default: "false"

runs:
  using: composite
  steps:
    - name: Install
      shell: bash
      run: |
        python3 -m venv "$RUNNER_TEMP/accord-archive"
        "$RUNNER_TEMP/accord-archive/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        SINCE_REF: ${{ inputs.since-ref }}
        REQUIRE: ${{ inputs.require }}
        FAIL_ON: ${{ inputs.fail-on }}
        ALLOW_UNCONFIRMED: ${{ inputs.allow-unconfirmed }}
      run: |
        paths=()
        [ "$ALLOW_UNCONFIRMED" = true ] && allow=--allow-unconfirmed || allow=
        while IFS= read -r path; do [ -z "$path" ] || paths+=("$path"); done <<< "$PATHS"
        "$RUNNER_TEMP/accord-archive/bin/accord-archive" check --format github --summary "$GITHUB_STEP_SUMMARY" \
          ${SINCE_REF:+--since-ref "$SINCE_REF"} ${REQUIRE:+--require "$REQUIRE"} ${FAIL_ON:+--fail-on "$FAIL_ON"} ${allow:+"$allow"} -- "${paths[@]}"
