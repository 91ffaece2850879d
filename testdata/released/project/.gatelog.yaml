# Settings for gatelog. Each is optional; see
# https://github.com/gatelog/gatelog/blob/main/docs/configuration.md
schemaVersion: 1

# The version in development, if the tags do not tell.
# release: "1.5"

gates:
  # All Go source outside vendor/ is searched. To read only where gates are now:
  # paths: [pkg/features]
  # How many minor releases a gate stays locked before it may be removed.
  removalWindow: 3

changelog:
  # Link pull request numbers and authors.
  links: false

# Severities are error, warning, note and off. `gatelog rules` lists the rules.
rules:
  # unsorted: warning

# Files that `gatelog gates export` writes, and that --check keeps current.
# exports:
#   - {format: markdown, output: docs/feature-gates.md}
exports:
  - {format: registry, output: exports/gates.yaml}
  - {format: kubernetes, output: exports/versioned_feature_list.yaml}
  - {format: markdown, output: exports/gates.md}
  - {format: website, output: exports/site}
  - {format: go, output: exports/_go/gates.go, package: gates}
