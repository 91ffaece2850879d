# What gatelog assumes where .gatelog.yaml is silent: the ways of Kubernetes.
schemaVersion: 1

next:
  minorKinds: [feature]

gates:
  linkTags: [kep, issue, pr, main PR]
  removalWindow: 3

notes:
  labels:
    kind: kind/
    sig: sig/
    area: area/
    none: release-note-none
    actionRequired: release-note-action-required
  sections:
    - {title: Deprecation, kinds: [deprecation]}
    - {title: API Change, kinds: [api-change]}
    - {title: Feature, kinds: [feature]}
    - {title: Design, kinds: [design]}
    - {title: Documentation, kinds: [documentation]}
    - {title: Failing Test, kinds: [failing-test]}
    - {title: Bug or Regression, kinds: [bug, regression]}
    - {title: Dependency, kinds: [dependency]}
    - {title: Other (Cleanup or Flake), kinds: [cleanup, flake]}
  headings:
    urgent: Urgent Upgrade Notes
    urgentWarning: (No, really, you MUST read this before you upgrade)
    uncategorized: Uncategorized
  spellings:
    api: API
    aws: AWS
    cli: CLI
    gcp: GCP
    kep: KEP
    openstack: OpenStack
    ui: UI
    vmware: VMWare
    vsphere: vSphere
  backportBots: [k8s-infra-cherrypick-robot, openshift-cherrypick-robot, cert-manager-bot,
    GiteaBot, grafanabot, istio-testing, kibanamachine, meeseeksmachine, miss-islington]
  dependencyBots: [dependabot, renovate]
  exempt: {authors: [], dependencyBots: true}
  developerNotes: false
  capitalize: true
  fold: true
  shipped: keep

  # In the maps below, a word means a kind, or else "urgent" or "none".
  fences:
    tags: {release-note: note, release-notes: note, dev-release-note: developer, dev-release-notes: developer}
    categories:
      action: urgent
      breaking: urgent
      noteworthy: noteworthy
      feature: feature
      bugfix: bug
      fix: bug
      improvement: cleanup
      other: cleanup
      doc: documentation
    audiences: {operator: note, user: note, developer: developer, dependency: developer}
  titles:
    types:
      feat: feature
      feature: feature
      fix: bug
      bug: bug
      bugfix: bug
      doc: documentation
      docs: documentation
      deps: dependency
      build: cleanup
      chore: cleanup
      ci: none
      perf: cleanup
      refactor: cleanup
      style: none
      test: none
      tests: none
    symbols:
      ✨: feature
      ":sparkles:": feature
      🐛: bug
      ":bug:": bug
      📖: documentation
      ":book:": documentation
      🌱: cleanup
      ":seedling:": cleanup
      ⚠: urgent
      ":warning:": urgent
      🚀: none
      ":rocket:": none
    skip:
      - '^(\*: )?((prepare|cut) (for )?(the )?)?(releas(e|ing):?[ /](of )?|next version: )?v?\d+\.\d+\S*( release)?( \[(skip ci|ci skip)\])?$'
      - '^release( (main|master|[\w@/.-]+ v?\d+\.\d+\.\d\S*))?( \[(skip ci|ci skip)\])?$'
      - '^release (\w+ )?version v?\d+\.\d+\S*$'
      - '^(bump|bump up|set|update) (the )?(version (to|for) v?\d+\.\d+|manifests? (to|for) v?\d+\.\d+\.\d)\S*$'
      - '^((add|update|prepare|pick) )?(the )?(changelog|release notes)( entry)? (for )?(release )?v?\d+\.\d+\S*( release)?$'
      - '\b(releas(e|ing)|changelogs?|prep(are|aring)?|version):?( \S+){0,3}[ /-]{version}|{version}( \S+){0,2} (release|changelog)s?\b'
    skipBotPaths: [.github]
  brackets:
    change: urgent
    breaking: urgent
    feature: feature
    enhancement: feature
    perf: cleanup
    cleanup: cleanup
    bugfix: bug
    security: security
    deprecation: deprecation
    deprecated: deprecation
    removed: urgent
  categories:
    breaking: urgent
    breaking-change: urgent
    breaking-changes: urgent
    upgrade-notes: urgent
    deprecated: deprecation
    deprecations: deprecation
    added: feature
    enhancement: feature
    enhancements: feature
    features: feature
    improvement: feature
    improvements: feature
    new-component: feature
    new-data-source: feature
    new-features: feature
    new-resource: feature
    bugfix: bug
    bug-fix: bug
    bug-fixes: bug
    fixed: bug
    doc: documentation
    docs: documentation
    dependencies: dependency
    security-updates: security
    other-changes: cleanup
    performance-improvements: cleanup
  plainLabels:
    breaking: urgent
    breaking-change: urgent
    breaking change: urgent
    enhancement: feature
    feature: feature
    bug: bug
    documentation: documentation
    dependencies: dependency
    ignore-for-release: none
    no-changelog: none
    skip-changelog: none
    skip changelog: none
    kind/changelog-not-required: none
    pr/no-changelog: none

fragments:
  chloggen:
    folder: .chloggen
    folderFrom: {files: [.chloggen/config.yaml], keys: [entries_dir]}
    files: ["*.yaml", "*.yml"]
    ignore: ["TEMPLATE.*", "config.*"]
    format: yaml
    keys: {text: note, detail: subtext, kind: change_type, scope: component, issues: issues, audience: change_logs}
    kinds: [breaking, deprecation, telemetry, new_component, enhancement, bug_fix]
    developerAudience: api
  changie:
    folder: .changes/unreleased
    folderFrom: {files: [.changie.yaml, .changie.yml], keys: [changesDir, unreleasedDir]}
    files: ["*.yaml", "*.yml"]
    format: yaml
    keys: {text: body, kind: kind, scope: component, project: project}
  go-changelog:
    folder: .changelog
    files: ["*.txt"]
    format: blocks
    numbered: true
  unreleased:
    folder: changelogs/unreleased
    files: ["[0-9]*"]
    format: text
    numbered: true

known:
  kinds: [kep, support]
  sigs: [api-machinery, apps, architecture, auth, autoscaling, cli, cloud-provider, cluster-lifecycle,
    contributor-experience, docs, etcd, instrumentation, k8s-infra, multicluster, network, node, release,
    scalability, scheduling, security, storage, testing, ui, windows]

changelog:
  groupBy: kind
  maps: .gatelog/maps
  gates: true
  dependencies: true

downloads:
  groups:
    - {title: Source Code, files: ["*-src*", "*-source*", kubernetes.tar.gz]}
    - {title: Client Binaries, files: ["*-client*"]}
    - {title: Server Binaries, files: ["*-server*"]}
    - {title: Node Binaries, files: ["*-node*"]}
