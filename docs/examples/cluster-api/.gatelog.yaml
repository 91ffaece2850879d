# Titles that start with a symbol, in the form of Cluster API's releases.
# Copy both files to the root of the repository, and run:
#   gatelog changelog --release v1.5.0 --write CHANGELOG/
schemaVersion: 1

notes:
  from: [titles]
  fold: false
  titles:
    require: symbol
    # The section on dependencies has what its bumps changed.
    skipAuthors: [dependabot]
  headings:
    urgent: ":warning: Breaking Changes"
    uncategorized: ":question: Sort these by hand"
  sections:
    - {title: ":sparkles: New Features", kinds: [feature]}
    - {title: ":bug: Bug Fixes", kinds: [bug]}
    - {title: ":seedling: Others", kinds: [cleanup, dependency]}
    - {title: Documentation, kinds: [documentation]}
  # How each area/ label is written before a title.
  spellings:
    ci: CI
    clusterclass: ClusterClass
    clusterctl: clusterctl
    e2e-testing: e2e
    machinedeployment: MachineDeployment
    provider/bootstrap-kubeadm: CABPK
    provider/control-plane-kubeadm: KCP
    provider/infrastructure-docker: CAPD

changelog:
  template: changelog.md.tmpl
