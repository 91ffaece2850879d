name: gatelog
description: Check release notes and feature gates in pull requests, and render changelogs.
branding:
  icon: toggle-right
  color: blue

inputs:
  command:
    description: "The job: pr (check the pull request), lint (lint the gates) or changelog."
    default: pr
  fail-on:
    description: "For pr and lint, the severity that fails the step: error, warning, note or never."
    default: error
  comment:
    description: For pr, "true" keeps one comment with the findings on the pull request.
    default: "false"
  sarif-file:
    description: For pr and lint, a file to write the findings to as SARIF.
    default: ""
  base:
    description: For lint, report only what changed since this ref. Needs fetch-depth 0.
    default: ""
  range:
    description: For changelog, FROM..TO. Inferred from the tags if empty. Needs fetch-depth 0.
    default: ""
  release:
    description: The version being built, or "next". Inferred from the tags if empty.
    default: ""
  component:
    description: One of the config's components. If empty, the one that a tag or the pull request's files name, or else the whole repository.
    default: ""
  format:
    description: "For changelog: markdown, json, relnotes or html."
    default: markdown
  output:
    description: For changelog, the file to write. A temporary one if empty.
    default: ""
  write:
    description: For changelog, a changelog file or folder to put the release into, or "true" for that of the config.
    default: ""
  publish:
    description: 'For changelog, "true" creates or updates a draft release. Needs "contents: write".'
    default: "false"
  working-directory:
    description: The checkout.
    default: .
  token:
    description: Reads pull requests, and writes the comment and the draft release.
    default: ${{ github.token }}
  download-url:
    description: A mirror of gatelog's releases, with a folder for each version. The Action's own repository if empty.
    default: ""

outputs:
  errors:
    description: For pr and lint, the number of errors.
    value: ${{ steps.gatelog.outputs.errors }}
  warnings:
    description: For pr and lint, the number of warnings.
    value: ${{ steps.gatelog.outputs.warnings }}
  entry:
    description: For pr, its changelog entry and gate changes, as Markdown. This is the author's text, so pass it on through env only.
    value: ${{ steps.gatelog.outputs.entry }}
  changelog-file:
    description: For changelog, the file that was written.
    value: ${{ steps.gatelog.outputs.changelog-file }}

runs:
  using: composite
  steps:
    # No step uses another Action. The runner would download it whatever its condition, so an allow-list would have to name it.
    - name: Install gatelog
      shell: bash
      env:
        INPUT_DOWNLOAD_URL: ${{ inputs.download-url }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"

    # Inputs reach the script only as variables, never as its text.
    - id: gatelog
      name: Run gatelog
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_RANGE: ${{ inputs.range }}
        INPUT_RELEASE: ${{ inputs.release }}
        INPUT_COMPONENT: ${{ inputs.component }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_WRITE: ${{ inputs.write }}
        INPUT_PUBLISH: ${{ inputs.publish }}
        INPUT_DIRECTORY: ${{ inputs.working-directory }}
      run: |
        source "$GITHUB_ACTION_PATH/action/git-access.sh"
        # gatelog takes paths from the working directory, and these inputs start at the workspace.
        from_here() { case "$1" in "" | /* | ?:*) printf %s "$1" ;; *) printf %s "$PWD/$1" ;; esac; }
        gatelog=("$RUNNER_TEMP/gatelog-action/gatelog" "--directory=$INPUT_DIRECTORY" "--component=$INPUT_COMPONENT")
        findings=("--release=$INPUT_RELEASE" "--fail-on=$INPUT_FAIL_ON" "--sarif=$(from_here "$INPUT_SARIF_FILE")" --format=github)
        case "$INPUT_COMMAND" in
        pr)
          "${gatelog[@]}" pr "${findings[@]}" "--comment=${INPUT_COMMENT:-false}"
          ;;
        lint)
          "${gatelog[@]}" gates lint "${findings[@]}" "--base=$INPUT_BASE"
          ;;
        changelog)
          file="${INPUT_OUTPUT:-$(mktemp -d "$RUNNER_TEMP/gatelog.XXXXXX")/changelog.out}"
          file="${file//[$'\r\n']/}"
          options=("--release=$INPUT_RELEASE" "--publish=${INPUT_PUBLISH:-false}")
          case "$INPUT_WRITE" in
          "" | false) ;;
          true) options+=(--write) ;;
          *) options+=("--write=$INPUT_WRITE") ;;
          esac
          "${gatelog[@]}" changelog "${options[@]}" "--format=$INPUT_FORMAT" "--output=$(from_here "$file")" -- "$INPUT_RANGE"
          printf 'changelog-file=%s\n' "$file" >>"$GITHUB_OUTPUT"
          ;;
        *)
          echo "::error::The input 'command' must be pr, lint or changelog."
          exit 2
          ;;
        esac
