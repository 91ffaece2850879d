# Fragments in .chloggen, in the form of the OpenTelemetry Collector's changelog.
# Copy both files to the root of the repository, and run:
#   gatelog changelog --release v0.5.0 --write CHANGELOG.md
# For CHANGELOG-API.md, pass --template with a copy whose first line sets $api to true.
schemaVersion: 1

notes:
  from: [fragments]
  fold: false
  capitalize: false
  # Breaking changes are a section like the others.
  categories:
    breaking: breaking
    new-component: new-component
  sections:
    - {title: 🛑 Breaking changes 🛑, kinds: [breaking]}
    - {title: 🚩 Deprecations 🚩, kinds: [deprecation]}
    - {title: 🚀 New components 🚀, kinds: [new-component]}
    - {title: 💡 Enhancements 💡, kinds: [feature]}
    - {title: 🧰 Bug fixes 🧰, kinds: [bug]}

changelog:
  template: changelog.md.tmpl
