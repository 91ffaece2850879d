package gatestep_test

import (
	"testing"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gatestep"
)

func TestRegistries(t *testing.T) {
	const (
		cache   = "  # Ask first.\n  - name: Cache\n    specs:\n      - {version: 1.3, stage: Alpha, default: false} # slow\n"
		tilt    = "  - name: Tilt\n    links:\n      - https://kep.k8s.io/1\n    dependsOn: [Cache]\n    specs:\n      - version: \"1.3\"\n        stage: alpha\n        default: false\n"
		own     = "schemaVersion: 1\ngates:\n" + cache + "\n" + tilt
		compact = "schemaVersion: 1\ngates:\n- {name: Cache, specs: [{stage: Alpha, default: false}]}\n"
		list    = "- name: Cache\n  versionedSpecs:\n  - default: false\n    lockToDefault: false\n    preRelease: Alpha\n    version: \"1.3\"\n"
	)
	changed := func(pairs ...string) map[string][]string { return map[string][]string{registryFile: pairs} }
	add := step(gatestep.Add, "Resize")
	add.Gate.Description, add.Gate.Links = "Grows: a, b #1", []string{"https://kep.k8s.io/2"}
	check(t, []example{
		{name: "an entry in braces", files: inYAML(own), step: step(gatestep.Promote, "Cache"), changes: changed("# slow\n", "# slow\n      - {version: 1.5, stage: Beta, default: true}\n")},
		{
			name: "an entry on several lines", files: inYAML(swap(own, "    dependsOn: [Cache]\n", "")),
			step:    with(step(gatestep.Deprecate, "Tilt"), func(r *gatestep.Request) { r.Reason, r.Lock = "Use Cache.", new(true) }),
			changes: changed("  - name: Tilt\n", "  # Deprecated: Use Cache.\n  - name: Tilt\n", "alpha\n        default: false\n", "alpha\n        default: false\n      - version: \"1.5\"\n        stage: deprecated\n        default: false\n        locked: true\n"),
		},
		{name: "no versions", files: inYAML(compact), step: step(gatestep.Promote, "Cache"), changes: changed("Alpha, default: false", "Beta, default: true")},
		{
			name: "Kubernetes' format", files: inYAML(list), step: with(step(gatestep.Promote, "Cache"), func(r *gatestep.Request) { r.Stage = featuregates.GA }),
			changes: changed(list, list+"  - default: true\n    lockToDefault: true\n    preRelease: GA\n    version: \"1.5\"\n"),
		},
		{
			name: "a new gate", files: inYAML(own), step: add,
			changes: changed(tilt, "  - name: Resize\n    description: 'Grows: a, b #1'\n    links:\n      - https://kep.k8s.io/2\n    specs:\n      - version: \"1.5\"\n        stage: alpha\n        default: false\n\n"+tilt),
		},
		{
			name: "a new gate in braces", files: inYAML(compact), step: add,
			changes: changed(compact, compact+"- {name: Resize, description: 'Grows: a, b #1', links: [https://kep.k8s.io/2], specs: [{stage: Alpha, default: false}]}\n"),
		},
		{
			name: "entries that another gate shares", step: step(gatestep.Promote, "Cache"), refusal: "would change Zoom too",
			files: inYAML(swap(own, "specs:\n      - {", "specs: &first\n      - {") + "  - {name: Zoom, specs: *first}\n"),
		},
		{name: "no place for prose", files: inYAML(list), step: add, refusal: "no field for a description"},
		{name: "removing", files: inYAML(own), step: step(gatestep.Remove, "Cache"), changes: changed(cache+"\n", "", "    dependsOn: [Cache]\n", "")},
		{
			name: "one of several dependencies", files: inYAML(swap(own, "[Cache]", "[Cache, Zoom]") + "  - {name: Zoom, specs: [{version: 1.1, stage: Beta, default: true}]}\n"),
			step: step(gatestep.Remove, "Cache"), changes: changed(cache+"\n", "", "[Cache, Zoom]", "[Zoom]"),
		},
		{
			name: "a history keeps what is gone", files: inYAML(swap(own, "gates:\n", "releases: [1.3, 1.4]\ngates:\n")), step: step(gatestep.Remove, "Tilt"),
			changes: changed(tilt, tilt+"    removed: \"1.5\"\n"),
		},
	})
}
