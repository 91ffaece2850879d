# The ways of declaring gates that are read besides component-base's. They have the
# form of gates.declarations in .gatelog.yaml. Of several that match, the first by name counts.

bool-map:
  match: "map[string]bool{$name: $default}"
  namedFor: feature

kubevirt:
  match: &kubevirt "RegisterFeatureGate(FeatureGate{Name: $name, State: $stage, Message: $message})"
  ifPackageHas: $_.State == Beta
  stages:
    Alpha: Alpha, off
    Beta: Beta, on
    GA: GA, locked on
    Deprecated: Deprecated, off
    Discontinued: Deprecated, locked off

# Before v1.9, nothing in KubeVirt's package turned beta gates on.
kubevirt-beta-off:
  match: *kubevirt
  stages:
    Alpha: Alpha, off
    Beta: Beta, off
    GA: GA, locked on
    Deprecated: Deprecated, off
    Discontinued: Deprecated, locked off

openshift:
  match: >-
    newFeatureGate($name).contactPerson($owner).enhancementPR($link).
    enable($stage...).enableIn($stage...).enableForClusterProfile($stage...).mustRegister()
  stages:
    "*Default": GA, on
    "*TechPreviewNoUpgrade": Beta, off
    "*DevPreviewNoUpgrade": Alpha, off
    "": "off"

opentelemetry:
  match: GlobalRegistry().MustRegister($name, $stage, WithRegisterDescription($description), WithRegisterReferenceURL($link)...)
  syntax: signed
  stages: &opentelemetry
    StageAlpha: Alpha, off
    StageBeta: Beta, on
    StageStable: GA, locked on
    StageDeprecated: Deprecated, locked off

opentelemetry-register:
  match: GlobalRegistry().Register($name, $stage, WithRegisterDescription($description), WithRegisterReferenceURL($link)...)
  syntax: signed
  stages: *opentelemetry

opentelemetry-or-load:
  match: mustRegisterOrLoad(GlobalRegistry(), $name, $stage, WithRegisterDescription($description), WithRegisterReferenceURL($link)...)
  syntax: signed
  stages: *opentelemetry
