package gosource_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/gosource"
)

// describe reads one file with a config, and returns a line for each gate and each problem.
func describe(t *testing.T, settings, name, source string) string {
	t.Helper()
	c, err := config.Parse("config.yaml", []byte(settings), nil)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gosource.NewReader(c.Gates.Declarations)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{name: {Data: []byte(source)}}
	set, err := reader.Read(files, nil, gosource.PlainIndex(files))
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, gate := range set.Registry().Gates {
		details := strings.Join(append(append(gate.Owners, gate.Links...), gate.Description), " ")
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %s; %s", gate.Name, gate.Specs[0].State(), details)))
	}
	for _, problem := range set.Problems {
		lines = append(lines, "unreadable "+problem.Gate)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func TestBuiltInPatterns(t *testing.T) {
	for _, tt := range []struct{ name, settings, source, want string }{
		{name: "options in any order", source: `package p
var cache = featuregate.GlobalRegistry().MustRegister("store.cache", featuregate.StageBeta,
	featuregate.WithRegisterReferenceURL("https://example.com/1"), featuregate.WithRegisterFromVersion("v0.9.0"),
	featuregate.WithRegisterDescription("Keeps " + "reads."))
// It is for good.
var _ = fg.GlobalRegistry().MustRegister(id, fg.StageStable)
const id = "store.queue"
func init() {
	registry := featuregate.GlobalRegistry()
	registry.Register("store.old", featuregate.StageDeprecated)
	metrics.MustRegister(a, b)
	featuregate.GlobalRegistry().Set("store.cache", true)
}`, want: "store.cache: Beta, on by default; https://example.com/1 Keeps reads.\nstore.old: Deprecated, locked off;\nstore.queue: GA, locked on; It is for good."},
		{name: "what is known only at run time", source: `package p
var a = featuregate.GlobalRegistry().MustRegister(prefix()+"a", featuregate.StageBeta)
var b = featuregate.GlobalRegistry().MustRegister("b", stage())`, want: "unreadable \nunreadable b"},
		{name: "through the collector's helper", source: `package p
var a = mustRegisterOrLoad(featuregate.GlobalRegistry(), "a", featuregate.StageBeta)
var b = mustRegisterOrLoad(metrics, "b")`, want: "a: Beta, on by default;"},
		{name: "switched off", settings: "gates: {declarations: {opentelemetry: {}}}", source: `package p
var b = featuregate.GlobalRegistry().MustRegister("b", featuregate.StageBeta)`},
		{name: "fields in any order", source: `package p
// Owner: @dev-a
const CacheGate = "Cache"
func init() {
	RegisterFeatureGate(FeatureGate{State: Beta, Name: CacheGate})
	gates.RegisterFeatureGate(gates.FeatureGate{Name: "Old", State: gates.Discontinued, Used: used})
}`, want: "Cache: Beta, off by default; dev-a\nOld: Deprecated, locked off;"},
		{name: "through a variable, and in other forms", source: `package p
func init() {
	cache := FeatureGate{Name: "Cache", State: Alpha}
	RegisterFeatureGate(cache)
	RegisterFeatureGate(FeatureGate{"Queue", Beta})
}`, want: "Cache: Alpha, off by default;\nunreadable"},
		{name: "a slice of feature sets", source: `package p
var A = newFeatureGate("A").enable(inDefault()).mustRegister()
var B = newFeatureGate("B").enable(sets...).mustRegister()`, want: "A: GA, on by default;\nunreadable"},
		{name: "assignments to a map", source: `package features
const Cache, Queue, Late = "Cache", "Queue", "Late"
var features = map[string]bool{Cache: true}
func init() { features[Queue] = true; features[Cache] = false }
func Disable(name string) { features[name] = false; features[Late] = false }`, want: "Cache: on by default;\nQueue: on by default;"},
		{name: "the fields of a struct", settings: `gates: {declarations: {own: {match: "Gates{$name: $default}"}}}`, source: `package p
type Gates struct{ Resize bool }
func Defaults() Gates { return Gates{Resize: true} }`, want: "Resize: on by default;"},
		{name: "a package that turns beta on", source: `package p
func init() { RegisterFeatureGate(FeatureGate{Name: "Cache", State: Beta}) }
func IsEnabled(g FeatureGate) bool { return g.State == Beta }`, want: "Cache: Beta, on by default;"},
		{name: "chains", source: `package p
var (
	A = newFeatureGate("A").enhancementPR("https://example.com/1").team("x").contactPerson("dev-a").enable(inDevPreviewNoUpgrade(), inDefault()).mustRegister()
	B = newFeatureGate("B").enhancementPR(none).enableIn(v1.DevPreviewNoUpgrade).enableForClusterProfile(Small, v1.TechPreviewNoUpgrade).mustRegister()
	C = newFeatureGate("C").mustRegister()
	unfinished = newFeatureGate("D")
)`, want: "A: GA, on by default; dev-a https://example.com/1\nB: Beta, off by default;\nC: off by default;"},
		{name: "a map in a package for features", source: `package features
// Cache keeps reads.
const Cache = "Cache"
var features = map[string]bool{Cache: true, other.Queue: false, "Late": late()}`, want: "Cache: on by default; Cache keeps reads.\nunreadable Queue\nunreadable Late"},
		{name: "a map from a function for features", source: `package config
const Cache = "Cache"
func FeatureDefaults() Gates {
	return map[string]bool{Cache: false}
}`, want: "Cache: off by default;"},
		{name: "a set of something else", source: "package p\nconst A = \"a\"\nvar seen = map[string]bool{A: true}"},
		{name: "a set of words", source: "package cpu\nvar cpuFeatures = map[string]bool{\"sse\": true}"},
		{name: "a local map", source: "package features\nconst A = \"A\"\nfunc set() { features := map[string]bool{A: true}; use(features) }"},
		{name: "settings for Kubernetes", source: "package p\nconst Rotate = \"RotateKubeletServerCertificate\"\nvar featureGates = map[string]bool{Rotate: true}"},
		{name: "settings beside real gates", source: `package features
const Cache, Queue = "Cache", "Queue"
var gates = map[Feature]FeatureSpec{Cache: {PreRelease: Alpha}}
var linuxFeatures = map[string]bool{Queue: true}`, want: "Cache: Alpha, off by default;"},
		{name: "a constant of Kubernetes that is not vendored", source: `package p
import (up "k8s.io/apiserver/pkg/features"; other "example.org/features")
var gates = map[Feature]FeatureSpec{up.WatchList: {PreRelease: Beta}, up.NoSuchGate: {}, other.KMSv1: {}}`,
			want: "WatchList: Beta, off by default;\nunreadable NoSuchGate\nunreadable KMSv1"},
		{name: "a version that cannot be read", source: `package p
var gates = map[Feature]VersionedSpecs{"Cache": {{Version: first(), PreRelease: Alpha}, {Version: version.MustParse("1.2"), PreRelease: Beta}}}`,
			want: "Cache: Beta, off by default;\nunreadable Cache"},
	} {
		if got := describe(t, tt.settings, "p/gates.go", tt.source); got != tt.want {
			t.Errorf("%s: got\n%s\nwant\n%s", tt.name, got, tt.want)
		}
	}
}

// Each config of the manual is tried on source that is made up in the form of its project's.
func TestThePatternsOfTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/declarations.md")
	if err != nil {
		t.Fatal(err)
	}
	configs := map[string]string{}
	for _, example := range regexp.MustCompile("(?s)### ([^\n]+)\n.*?```yaml\n(.*?)```").FindAllStringSubmatch(string(manual), -1) {
		configs[example[1]] = example[2]
	}
	for project, tt := range map[string]struct{ source, want string }{
		"kOps": {`package p
var (
	// Cache keeps reads.
	Cache = new("FastCache", Bool(true))
	buffer = new(Buffer)
)`, "FastCache: on by default; Cache keeps reads."},
		"AWS Load Balancer Controller": {`package p
const Cache, Queue Feature = "Cache", "Queue"
func New() *gates {
	return &gates{state: map[Feature]FeatureStatus{Cache: generateDefaultFeatureStatus(true), Queue: {Enabled: true}}}
}`, "Cache: on by default;\nunreadable Queue"},
		"Crossplane": {`package p
const (
	EnableAlphaCache feature.Flag = "EnableAlphaCache"
	// It is faster.
	EnableBetaQueue = feature.Flag("EnableBetaQueue")
	EnableOther feature.Flag = "EnableOther"
	EnableAlphaText string = "text"
)`, "EnableAlphaCache: Alpha, off by default;\nEnableBetaQueue: Beta, on by default; It is faster.\nunreadable EnableOther"},
		"Prometheus Operator": {`package p
const CacheFeature FeatureGateName = "Cache"
var c = Config{Gates: &FeatureGates{CacheFeature: FeatureGate{enabled: true, description: "Keeps reads"}, "Queue": {}}}`,
			"Cache: on by default; Keeps reads\nQueue: off by default;"},
	} {
		if got := describe(t, configs[project], "p/gates.go", tt.source); got != tt.want || strings.Count(configs[project], "\n") > 10 {
			t.Errorf("%s: got\n%s\nwant\n%s", project, got, tt.want)
		}
		if got := describe(t, "", "p/gates.go", tt.source); got != "" {
			t.Errorf("%s, with no config: got\n%s", project, got)
		}
	}
}

func TestAListOfGatesWithGatelogsOwnStages(t *testing.T) {
	const settings = `gates: {declarations: {own: {match: "[]*Gate{{ID: $name, Level: $stage, On: $default, Fixed: $locked}}"}}}`
	got := describe(t, settings, "gates.go", `package p
var all = []*Gate{{ID: "A", Level: "stable", On: true, Fixed: true}, &Gate{ID: "B", Level: levels.Beta}, {ID: "C"}, made()}`)
	if want := "A: GA, locked on;\nB: Beta, off by default;\nC: off by default;\nunreadable"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
