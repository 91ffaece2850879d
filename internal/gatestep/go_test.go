package gatestep_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gatestep"
)

const (
	constants = `const (
// owner: @dev-a
//
// Serves reads from memory.
Cache featuregate.Feature = "Cache"

// owner: @dev-b
//
// Lets widgets lean.
Tilt featuregate.Feature = "Tilt"
)

`
	cacheAlpha = `{Version: version.MustParse("1.3"), Default: false, PreRelease: featuregate.Alpha},` + "\n"
	tiltBeta   = `{Version: version.MustParse("1.2"), Default: true, PreRelease: featuregate.Beta},` + "\n"
	versioned  = constants + "var gates = map[featuregate.Feature]featuregate.VersionedSpecs{\nCache: {\n" + cacheAlpha + "},\nTilt: {\n" + tiltBeta + "},\n}\n"

	unversioned = `const (
// Tilt lets widgets lean.
// alpha: v1.1.0
// beta: v1.2.0
Tilt featuregate.Feature = "Tilt"

// Zoom makes widgets large.
// beta: v1.1.0
// Stable: v1.3.0
Zoom featuregate.Feature = "Zoom"

// Cache serves reads from memory.
// alpha: v1.3.0
Cache featuregate.Feature = "Cache"
)

var gates = map[featuregate.Feature]featuregate.FeatureSpec{
// Every feature is listed here.
Tilt: {Default: true, PreRelease: featuregate.Beta},
Zoom: {Default: true, LockToDefault: true, PreRelease: featuregate.GA},
Cache: {Default: false, PreRelease: featuregate.Alpha},
}
`
)

func edits(pairs ...string) map[string][]string { return map[string][]string{gatesFile: pairs} }

func swap(code string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(code) }

func TestNewEntries(t *testing.T) {
	const multiline = "{\nDefault: false, // for now\nVersion: version.MajorMinor(1, 3),\nPreRelease: fg.Alpha,\n},\n"
	const unreleased = `{Version: version.MustParse("1.5"), Default: false, PreRelease: featuregate.Beta},` + "\n"
	check(t, []example{
		{
			name: "alpha to beta", files: inGo(swap(versioned, cacheAlpha, cacheAlpha[:len(cacheAlpha)-1]+" // slow\n")), step: step(gatestep.Promote, "Cache"),
			changes: edits("// slow\n", "// slow\n"+`{Version: version.MustParse("1.5"), Default: true, PreRelease: featuregate.Beta},`+"\n"),
		},
		{
			name: "beta to GA", files: inGo(versioned), step: step(gatestep.Promote, "Tilt"),
			changes: edits(tiltBeta, tiltBeta+`{Version: version.MustParse("1.5"), Default: true, PreRelease: featuregate.GA, LockToDefault: true},`+"\n"),
		},
		{
			name: "in the entry's own form", files: inGo(swap(versioned, cacheAlpha, multiline)),
			step:    with(step(gatestep.Promote, "Cache"), func(r *gatestep.Request) { r.Stage = featuregates.GA }),
			changes: edits(multiline, multiline+"{\nDefault: true,\nVersion: version.MajorMinor(1, 5),\nPreRelease: fg.GA,\nLockToDefault: true,\n},\n"),
		},
		{
			name: "on one line", files: inGo(swap(versioned, "{\n"+cacheAlpha+"}", "{"+cacheAlpha[:len(cacheAlpha)-2]+"}")), step: step(gatestep.Promote, "Cache"),
			changes: edits("Alpha}", `Alpha}, {Version: version.MustParse("1.5"), Default: true, PreRelease: featuregate.Beta}`),
		},
		{
			name: "an entry of this release is changed", files: inGo(swap(versioned, cacheAlpha, cacheAlpha+unreleased)),
			step:    with(step(gatestep.Set, "Cache"), func(r *gatestep.Request) { r.Default = new(true) }),
			changes: edits(unreleased, swap(unreleased, "false", "true")),
		},
		{
			name: "or deleted, if it is undone", files: inGo(swap(versioned, tiltBeta, tiltBeta+unreleased)),
			step:    with(step(gatestep.Set, "Tilt"), func(r *gatestep.Request) { r.Default = new(true) }),
			changes: edits(unreleased, ""),
		},
		{
			name: "a reason stays in its comment", files: inGo(versioned),
			step: with(step(gatestep.Deprecate, "Cache"), func(r *gatestep.Request) { r.Reason = "Use Tilt.\nfunc init() {}" }),
			changes: edits("memory.\n", "memory.\n//\n// Deprecated: Use Tilt. func init() {}\n",
				cacheAlpha, cacheAlpha+`{Version: version.MustParse("1.5"), Default: false, PreRelease: featuregate.Deprecated},`+"\n"),
		},
	})
}

func TestUnversionedGates(t *testing.T) {
	check(t, []example{
		{
			name: "the neighbours spell the stage and order the fields", files: inGo(unversioned), step: step(gatestep.Promote, "Tilt"),
			changes: edits("v1.2.0\n", "v1.2.0\n// Stable: v1.5.0\n", "{Default: true, PreRelease: featuregate.Beta}", "{Default: true, LockToDefault: true, PreRelease: featuregate.GA}"),
		},
		{
			name: "a planned line is brought forward", files: inGo(swap(unversioned, "alpha: v1.3.0\n", "alpha: v1.3.0\n// beta: v1.9.0\n")), step: step(gatestep.Promote, "Cache"),
			changes: edits("v1.9.0", "v1.5.0", "false, PreRelease: featuregate.Alpha", "true, PreRelease: featuregate.Beta"),
		},
		{
			name: "unlocking drops the field", files: inGo(unversioned),
			step:    with(step(gatestep.Set, "Zoom"), func(r *gatestep.Request) { r.Lock = new(false) }),
			changes: edits(" LockToDefault: true,", ""), left: []string{gatesFile + ":26 ga-unlocked"},
		},
		{
			name:  "two maps agree, and share a comment",
			files: inGo(unversioned + "\nvar others = map[featuregate.Feature]featuregate.FeatureSpec{Cache: {PreRelease: featuregate.Alpha}}\n"), step: step(gatestep.Promote, "Cache"),
			changes: edits("alpha: v1.3.0\n", "alpha: v1.3.0\n// beta: v1.5.0\n", "false, PreRelease: featuregate.Alpha", "true, PreRelease: featuregate.Beta",
				"{PreRelease: featuregate.Alpha}", "{Default: true, PreRelease: featuregate.Beta}"),
		},
	})
}

func TestAdding(t *testing.T) {
	add := func(name string) gatestep.Request {
		r := step(gatestep.Add, name)
		r.Gate.Description, r.Gate.Owners, r.Gate.Links = "Lets widgets grow.", []string{"dev-c"}, []string{"https://kep.k8s.io/77"}
		return r
	}
	const entry = ": {\n" + `{Version: version.MustParse("1.5"), Default: false, PreRelease: featuregate.Alpha},` + "\n},\n"
	const comment = "// owner: @dev-c\n// kep: https://kep.k8s.io/77\n//\n// Lets widgets grow.\n"
	const second = "\nvar others = map[featuregate.Feature]featuregate.FeatureSpec{\n\"Spin\": {PreRelease: featuregate.Alpha},\n}\n"
	check(t, []example{
		{
			name: "among sorted gates", files: inGo(versioned), step: add("Resize"),
			changes: edits("// owner: @dev-b", comment+"Resize featuregate.Feature = \"Resize\"\n\n// owner: @dev-b", "Tilt: {", "Resize"+entry+"Tilt: {"),
		},
		{
			name: "a long description with line breaks", files: inGo(versioned),
			step: with(add("Align"), func(r *gatestep.Request) { r.Gate.Description = "Grows\r\n\x00" + strings.Repeat("wide ", 20) }),
			changes: edits("// owner: @dev-a",
				"// owner: @dev-c\n// kep: https://kep.k8s.io/77\n//\n// Grows"+strings.Repeat(" wide", 19)+"\n// wide\nAlign featuregate.Feature = \"Align\"\n\n// owner: @dev-a",
				"Cache: {", "Align"+entry+"Cache: {"),
		},
		{
			name: "before them all", files: inGo(versioned), step: add("Align"),
			changes: edits("// owner: @dev-a", comment+"Align featuregate.Feature = \"Align\"\n\n// owner: @dev-a", "Cache: {", "Align"+entry+"Cache: {"),
		},
		{
			name: "after unsorted ones, with their layout", files: inGo(unversioned), step: with(add("Align"), func(r *gatestep.Request) { r.Stage = featuregates.Beta }),
			changes: edits("\"Cache\"\n", "\"Cache\"\n\n// Align lets widgets grow.\n// owner: @dev-c\n// kep: https://kep.k8s.io/77\n// beta: v1.5.0\nAlign featuregate.Feature = \"Align\"\n",
				"Alpha},\n", "Alpha},\nAlign: {Default: true, PreRelease: featuregate.Beta},\n"),
		},
		{
			name: "with the constants' suffix", step: step(gatestep.Add, "wide-load"),
			files:   inGo("const CacheGate featuregate.Feature = \"cache\"\n\nvar gates = map[featuregate.Feature]featuregate.FeatureSpec{\nCacheGate: {PreRelease: featuregate.Alpha},\n}\n"),
			changes: edits("\"cache\"\n", "\"cache\"\n\nconst WideLoadGate featuregate.Feature = \"wide-load\"\n", "Alpha},\n", "Alpha},\nWideLoadGate: {PreRelease: featuregate.Alpha},\n"),
		},
		{name: "two lists", files: inGo(unversioned + second), step: add("Resize"), refusal: "not clear which the new one joins"},
		{
			name: "the one that is named", files: inGo(unversioned + second), step: with(step(gatestep.Add, "Turn"), func(r *gatestep.Request) { r.Beside = "Spin" }),
			changes: edits("\"Spin\": {PreRelease: featuregate.Alpha},\n", "\"Spin\": {PreRelease: featuregate.Alpha},\n// alpha: v1.5.0\n\"Turn\": {PreRelease: featuregate.Alpha},\n"),
		},
		{
			name: "other lists are pointed out", step: step(gatestep.Add, "Zap"),
			files: and(inGo(unversioned),
				"agent/gates.go", "package agent\n\nimport \"example.com/widgets/pkg/features\"\n\nvar own = pick(\nfeatures.Cache,\nfeatures.Tilt,\n)\n",
				"docs/all.md", "# Gates\n\nCache, Tilt and Zoom.\n", "docs/one.md", "Cache.\n"),
			changes: edits("\"Cache\"\n", "\"Cache\"\n\n// alpha: v1.5.0\nZap featuregate.Feature = \"Zap\"\n", "Alpha},\n", "Alpha},\nZap: {Default: false, PreRelease: featuregate.Alpha},\n"),
			left:    []string{"agent/gates.go:6 lists gates", "docs/all.md:3 names most gates"},
		},
		{name: "a name that is taken", files: inGo(versioned), step: add("cache"), refusal: "there is a gate Cache already"},
		{name: "an identifier that is taken", files: inGo(versioned + "\nfunc Resize() {}\n"), step: add("Resize"), refusal: "the package has a Resize already"},
		{name: "no name", files: inGo(versioned), step: add("a b"), refusal: "cannot be the name"},
	})
}

func TestRemoving(t *testing.T) {
	const imports = "import \"example.com/widgets/pkg/features\"\n\n"
	const cacheConstant = "// owner: @dev-a\n//\n// Serves reads from memory.\nCache featuregate.Feature = \"Cache\"\n\n"
	const dependencies = "\nvar needs = map[featuregate.Feature][]featuregate.Feature{\nCache: {Tilt},\n}\n"
	cacheGoes := []string{cacheConstant, "", "Cache: {\n" + cacheAlpha + "},\n", ""}
	check(t, []example{
		{
			name: "all of it", step: step(gatestep.Remove, "Cache"),
			files:   and(inGo(versioned+dependencies), "app/app.go", "package app\n\n"+imports+"func f() {\nif features.Enabled(features.Cache) {\nfast()\n}\nslow()\n}\n"),
			changes: map[string][]string{gatesFile: append(cacheGoes, "\nCache: {Tilt},\n", "\n"), "app/app.go": {imports, "", "if features.Enabled(features.Cache) {\nfast()\n}\n", ""}},
		},
		{
			name: "what is left", step: step(gatestep.Remove, "Cache"),
			files: and(inGo(versioned),
				"app/app_test.go", "package app\n\n"+imports+"func f() { SetFeatureGateDuringTest(t, features.Cache, true) }\n",
				"app/broken.go", "package app\n\nfunc f() { features.Cache\n",
				"deploy.yaml", "args: [--feature-gates=Cache=true]\n", "docs/cache.md", "Turn `Cache` on.\n", "CHANGELOG.md", "Added `Cache`.\n"),
			changes: edits(cacheGoes...),
			left:    []string{"!app/app_test.go:5 turns Cache on", "app/broken.go:1 does not parse", "deploy.yaml:1 delete the setting", "docs/cache.md:1 still names"},
		},
		{
			name: "code in an ignored folder is folded too", step: step(gatestep.Remove, "Cache"),
			files:   and(inGo(versioned), ".gatelog.yaml", "gates: {ignore: [old]}\n", "old/old.go", "package old\n\n"+imports+"var on = features.Enabled(features.Cache) || a\n", "old/old.md", "`Cache`\n"),
			changes: map[string][]string{gatesFile: cacheGoes, "old/old.go": {imports, "", "features.Enabled(features.Cache) || ", ""}},
		},
		{
			name: "the comment on the map stays", files: inGo(swap(unversioned, "Default: true, PreRelease: featuregate.Beta", "PreRelease: featuregate.Alpha", "// beta: v1.2.0\n", "")), step: step(gatestep.Remove, "Tilt"),
			changes: edits("// Tilt lets widgets lean.\n// alpha: v1.1.0\nTilt featuregate.Feature = \"Tilt\"\n\n", "", "Tilt: {PreRelease: featuregate.Alpha},\n", ""),
		},
		{
			name: "so does the waiver that lets it go", files: inGo(swap(versioned, "lean.\n", "lean.\n\t// gatelog:ignore early-removal Nobody uses it.\n")), step: step(gatestep.Remove, "Tilt"),
			changes: edits("// owner: @dev-b\n//\n// Lets widgets lean.\n", "", "early-removal", "early-removal Tilt", "Tilt featuregate.Feature = \"Tilt\"\n", "", "Tilt: {\n"+tiltBeta+"},\n", ""),
		},
		{name: "too early", files: inGo(versioned), step: step(gatestep.Remove, "Tilt"), refusal: "[early-removal]"},
	})
}

func TestRefusals(t *testing.T) {
	const locked = tiltBeta + `{Version: version.MustParse("1.4"), Default: true, PreRelease: featuregate.GA, LockToDefault: true},` + "\n"
	check(t, []example{
		{name: "a slip in the name", files: inGo(versioned), step: step(gatestep.Promote, "Cahe"), refusal: "did you mean Cache"},
		{name: "promoting GA", files: inGo(unversioned), step: step(gatestep.Promote, "Zoom"), refusal: "no stage to promote it to"},
		{name: "promoting to the same stage", files: inGo(versioned), step: with(step(gatestep.Promote, "Tilt"), func(r *gatestep.Request) { r.Stage = featuregates.Beta }), refusal: "no promotion"},
		{name: "no change", files: inGo(versioned), step: with(step(gatestep.Set, "Tilt"), func(r *gatestep.Request) { r.Default = new(true) }), refusal: "nothing to change"},
		{name: "locking beta", files: inGo(versioned), step: with(step(gatestep.Set, "Tilt"), func(r *gatestep.Request) { r.Lock = new(true) }), refusal: "[locked-early]"},
		{name: "cleaning what can be switched", files: inGo(versioned), step: step(gatestep.Clean, "Tilt"), refusal: "lock it first"},
		{name: "cleaning what is locked", files: inGo(swap(versioned, tiltBeta, locked)), step: step(gatestep.Clean, "Tilt")},
		{
			name: "unless it can be emulated", step: step(gatestep.Clean, "Tilt"), refusal: "can emulate",
			files: and(inGo(swap(versioned, tiltBeta, locked)), "main.go", "package main\n\nfunc main() { gates.SetEmulationVersion(v) }\n"),
		},
		{name: "an entry for a later release", files: inGo(swap(versioned, `"1.3"`, `"1.7"`)), step: step(gatestep.Promote, "Cache"), refusal: "has an entry for 1.7"},
		{
			name: "an entry that others may share", step: step(gatestep.Promote, "Cache"), refusal: "not spelt out there",
			files: inGo(swap(unversioned, "{Default: false, PreRelease: featuregate.Alpha}", "alpha") + "\nvar alpha = featuregate.FeatureSpec{PreRelease: featuregate.Alpha}\n"),
		},
		{
			name: "two maps disagree", step: step(gatestep.Promote, "Cache"), refusal: "not clear which is meant",
			files: inGo(unversioned + "\nvar others = map[featuregate.Feature]featuregate.FeatureSpec{Cache: {PreRelease: featuregate.Beta}}\n"),
		},
		{name: "generated code", files: inGo("// Code generated by gen. DO NOT EDIT.\n\n" + versioned), step: step(gatestep.Promote, "Cache"), refusal: "is generated"},
		{
			name: "a pattern's gate", step: step(gatestep.Promote, "cache"), refusal: `read by the pattern "opentelemetry"`,
			files: and(inGo(""), gatesFile, "package features\n\nimport \"go.opentelemetry.io/collector/featuregate\"\n\nvar Cache = featuregate.GlobalRegistry().MustRegister(\"cache\", featuregate.StageAlpha)\n"),
		},
	})
}

func TestWhatANewStateLeaves(t *testing.T) {
	const table = "| Gate | Stage | Since | Until |\n|---|---|---|---|\n| Cache | Alpha | 1.3 | |\n| Tilt | Alpha | 1.2 | |\n"
	check(t, []example{{
		name: "only this gate's rows are mended, whatever the config says", step: with(step(gatestep.Promote, "Cache"), func(r *gatestep.Request) { r.Stage = featuregates.GA }),
		files: and(inGo(versioned), ".gatelog.yaml", "rules: {stale-table: \"off\"}\n", "docs/gates.md", table,
			"manager.yaml", "args:\n- --feature-gates=Cache=${EXP_CACHE:=false}\n- --feature-gates=Tilt=false\n",
			"list.yaml", "- name: Cache\n  versionedSpecs: []\n",
			"app/app_test.go", "package app\n\nimport \"example.com/widgets/pkg/features\"\n\nvar gates = map[features.Feature]bool{features.Cache: false}\n"),
		changes: map[string][]string{
			gatesFile:       {cacheAlpha, cacheAlpha + `{Version: version.MustParse("1.5"), Default: true, PreRelease: featuregate.GA, LockToDefault: true},` + "\n"},
			"docs/gates.md": {"| Cache | Alpha | 1.3 | |\n", "| Cache | Alpha | 1.3 | 1.4 |\n| Cache | GA | 1.5 | |\n"},
		},
		left: []string{"app/app_test.go:5 turns Cache off", "list.yaml:1 generate it again", "manager.yaml:2 still turns Cache off"},
	}})
}

func TestOtherPrograms(t *testing.T) {
	const table = "| Gate | Stage |\n|---|---|\n| Cache | Alpha |\n| Tilt | Beta |\n"
	const shared = "package agent\n\nimport (\n\"example.com/widgets/pkg/features\"\n\"k8s.io/component-base/featuregate\"\n)\n\n" +
		"var gates = map[featuregate.Feature]featuregate.FeatureSpec{features.Zoom: {PreRelease: featuregate.Alpha}}\n"
	own := func(r gatestep.Request) gatestep.Request {
		r.Gates.Paths = []string{"pkg"}
		return r
	}
	namesakes := and(inGo(unversioned), "agent/features/features.go", inGo(unversioned)[gatesFile], "agent/README.md", table, "pkg/README.md", table,
		"agent/agent.go", "package agent\n\nvar on = gates.Enabled(\"Cache\")\n", "agent/deploy.yaml", "args: [--feature-gates=Cache=false]\n")
	check(t, []example{
		{
			name: "their tables and settings are their own", files: namesakes, step: own(step(gatestep.Promote, "Cache")),
			changes: map[string][]string{
				gatesFile:       {"alpha: v1.3.0\n", "alpha: v1.3.0\n// beta: v1.5.0\n", "false, PreRelease: featuregate.Alpha", "true, PreRelease: featuregate.Beta"},
				"pkg/README.md": {"Cache | Alpha", "Cache | Beta"},
			},
		},
		{
			name: "and so are their reads", files: namesakes, step: own(step(gatestep.Remove, "Cache")),
			changes: edits("\n\n// Cache serves reads from memory.\n// alpha: v1.3.0\nCache featuregate.Feature = \"Cache\"", "", "Cache: {Default: false, PreRelease: featuregate.Alpha},\n", ""),
			left:    []string{"pkg/README.md:3 still names"},
		},
		{name: "a constant that both have a gate for", files: and(inGo(unversioned), "agent/agent.go", shared), step: own(step(gatestep.Clean, "Zoom")), refusal: "cannot be told apart"},
	})
}

func TestAPageOfAWebsiteTellsOfTheRemoval(t *testing.T) {
	p := released(t, and(inGo(versioned), ".gatelog.yaml", "exports: [{format: website, output: site}]\n", "site/Cache.md", "---\ntitle: Cache\n---\nServes reads.\n"))
	result, err := gatestep.Take(p.Project, step(gatestep.Remove, "Cache"))
	if err != nil {
		t.Fatal(err)
	}
	if err := p.Folder.Save(p.Log, result.Files...); err != nil {
		t.Fatal(err)
	}
	if page := p.Read("site/Cache.md"); !strings.Contains(page, "removed: true") || !strings.Contains(page, `toVersion: "1.4"`) || len(result.Left) > 0 {
		t.Errorf("left %v, and the page is\n%s", result.Left, page)
	}
}
