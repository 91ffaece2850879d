# What gatelog assumes where .gatelog.yaml is silent: the ways of Kubernetes.
schemaVersion: 1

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
  backportBots: [k8s-infra-cherrypick-robot, openshift-cherrypick-robot, cert-manager-bot]
  developerNotes: false
  capitalize: true
  shipped: keep

known:
  kinds: [kep, support]
  sigs: [api-machinery, apps, architecture, auth, autoscaling, cli, cloud-provider, cluster-lifecycle,
    contributor-experience, docs, etcd, instrumentation, k8s-infra, multicluster, network, node, release,
    scalability, scheduling, security, storage, testing, ui, windows]

changelog:
  groupBy: kind
  maps: .gatelog/maps

downloads:
  groups:
    - {title: Source Code, files: ["*-src*", "*-source*", kubernetes.tar.gz]}
    - {title: Client Binaries, files: ["*-client*"]}
    - {title: Server Binaries, files: ["*-server*"]}
    - {title: Node Binaries, files: ["*-node*"]}
