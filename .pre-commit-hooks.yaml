- id: gatelog-gates-lint
  name: gatelog gates lint
  description: Check the feature gates that this commit changes.
  entry: gatelog gates lint --base HEAD
  language: golang
  files: \.(go|ya?ml)$
  pass_filenames: false

- id: gatelog-gates-export
  name: gatelog gates export --check
  description: Check that the exports in .gatelog.yaml are current.
  entry: gatelog gates export --check
  language: golang
  always_run: true
  pass_filenames: false
