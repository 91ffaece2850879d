- id: gatelog-gates-lint
  name: gatelog gates lint
  description: Check the feature gates that this commit changes, or with --all-files all of them.
  entry: gatelog gates lint --pre-commit
  language: golang
  files: \.(go|ya?ml|json|md|sh|tpl)$
  exclude: (^|/)vendor/
  require_serial: true

- id: gatelog-gates-export
  name: gatelog gates export --check
  description: Check that the exports in .gatelog.yaml are current.
  entry: gatelog gates export --check --if-configured
  language: golang
  always_run: true
  pass_filenames: false
