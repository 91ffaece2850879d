package gaterules_test

import (
	"fmt"
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestMissingKEP(t *testing.T) {
	unlinked := findings{{gate: "Cache", says: "Cache has no KEP link"}}
	check(t, "missing-kep", lint.Warning, []example{
		{
			name: "no comment",
			head: source(
				`const Cache Feature = "Cache"`,
				`var gates = map[Feature]FeatureSpec{Cache: {Beta on}}`,
			),
			want: findings{{gate: "Cache", says: `add "// kep: URL" to its comment`, at: "Cache Feature"}},
		},
		{
			name: "each of the tags",
			head: unversioned(
				`"Batch": {Beta on}, // kep: 12`,
				`"Cache": {Beta on}, // issue: https://example.com/issues/12`,
				`"Drain": {Beta on}, // pr: #12`,
				`"Store": {Beta on}, // main PR: #12`,
			),
		},
		{
			name: "a KEP address in prose",
			head: unversioned(`"Cache": {Beta on}, // See https://kep.k8s.io/12.`),
		},
		{
			name: "another address in prose",
			head: unversioned(`"Cache": {Beta on}, // See https://example.com/help.`),
			want: unlinked,
		},
		{
			name: "a tag with no link",
			head: unversioned(`"Cache": {Beta on}, // kep: TBD`),
			want: unlinked,
		},
		{
			name: "a tag that the config leaves out",
			head: unversioned(
				`"Batch": {Beta on}, // kep: 12`,
				`"Cache": {Beta on}, // pr: #12`,
			),
			config: "gates: {linkTags: [kep]}",
			want:   unlinked,
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.34 Beta on}`),
		},
		{
			name: "any link in a registry",
			head: registry(`- {name: Cache, specs: [{Beta on}], links: ["https://example.com/help"]}`),
		},
		{
			name: "no link in a registry",
			head: registry(`- {name: Cache, specs: [{Beta on}]}`),
			want: findings{{gate: "Cache", says: `add "links: [URL]"`}},
		},
		{
			name: "the list of Kubernetes, which has no place for links",
			head: file("gates.yaml", `- {name: Cache, versionedSpecs: [{version: "1.34", preRelease: Beta, default: true}]}`),
		},
	})
}

func TestMissingKEPOfANewGate(t *testing.T) {
	const linked = `"Batch": {Beta on}, // kep: 12`
	const cache = `"Cache": {Beta on},`
	const store = `"Store": {Beta on},`
	check(t, "missing-kep", lint.Warning, []example{
		{
			name: "most gates at the base have a link",
			base: unversioned(linked, `"Tilt": {Beta on}, // kep: 13`),
			head: unversioned(linked, `"Tilt": {Beta on}, // kep: 13`, cache),
			want: findings{{gate: "Cache", says: "no KEP link", severity: lint.Error}},
		},
		{
			name: "one gate shows no habit",
			base: unversioned(linked),
			head: unversioned(linked, cache),
			want: findings{{gate: "Cache", says: "no KEP link"}},
		},
		{
			name: "only half of the gates at the base have a link", abstains: true,
			base: unversioned(linked, store),
			head: unversioned(linked, store, cache),
			want: findings{{gate: "Cache", says: "no KEP link"}},
		},
		{
			name: "an old gate stays a warning",
			base: unversioned(linked, `"Drain": {Beta on}, // kep: 13`, cache),
			head: unversioned(cache),
			all:  true,
			want: findings{{gate: "Cache", says: "no KEP link"}},
		},
		{
			name:   "the config has the last word",
			base:   unversioned(linked),
			head:   unversioned(linked, cache),
			config: "rules: {missing-kep: note}",
			want:   findings{{gate: "Cache", says: "no KEP link", severity: lint.Note}},
		},
	})
}

func TestMissingKEPSuggestsALink(t *testing.T) {
	cache := unversioned(`"Cache": {Beta on},`)
	own := proposal("12-cache", "feature-gates: [Cache]")
	linkedTo := func(address string) tree { return unversioned("// kep: "+address, `"Cache": {Beta on},`) }
	check(t, "missing-kep", lint.Warning, []example{
		{
			name:  "one KEP of Kubernetes lists it",
			head:  cache,
			keps:  []tree{proposal("sig-node/12-cache", "feature-gates: [Cache]")},
			want:  findings{{gate: "Cache", says: `add "// kep: https://kep.k8s.io/12"`}},
			fixed: linkedTo("https://kep.k8s.io/12"),
		},
		{
			name: "no KEP lists it",
			head: cache,
			keps: []tree{proposal("sig-node/12-store", "feature-gates: [Store]")},
			want: findings{{gate: "Cache", says: `add "// kep: URL"`}},
		},
		{
			name: "two KEPs list it",
			head: cache,
			keps: []tree{own, proposal("13-more-cache", "feature-gates: [Cache]")},
			want: findings{{gate: "Cache", says: `add "// kep: URL"`, detail: "https://kep.k8s.io/12\nhttps://kep.k8s.io/13"}},
		},
		{
			name:  "a KEP with no number",
			head:  cache,
			keps:  []tree{proposal("sig-node/cache", "feature-gates: [Cache]")},
			want:  findings{{gate: "Cache", says: "kep: keps/sig-node/cache"}},
			fixed: linkedTo("keps/sig-node/cache"),
		},
		{
			name:  "its own KEP, in a repository with no address",
			head:  cache.and(own),
			keps:  []tree{own},
			want:  findings{{gate: "Cache", says: "kep: keps/12-cache"}},
			fixed: linkedTo("keps/12-cache"),
		},
		{
			name:  "its own KEP, in a repository with an address",
			head:  cache.and(own),
			keps:  []tree{own},
			repo:  "org/app",
			want:  findings{{gate: "Cache", says: "kep: https://example.com/org/app/tree/HEAD/keps/12-cache"}},
			fixed: linkedTo("https://example.com/org/app/tree/HEAD/keps/12-cache"),
		},
		{
			name:  "its own KEP, in the form of another gate's link",
			head:  cache.and(unversioned(`"Batch": {Beta on}, // kep: https://example.com/org/app/blob/main/keps/11-batch`).as("batch.go")),
			keps:  []tree{own},
			want:  findings{{gate: "Cache", says: "kep: https://example.com/org/app/blob/main/keps/12-cache"}},
			fixed: linkedTo("https://example.com/org/app/blob/main/keps/12-cache"),
		},
		{
			name:  "its own KEP, but not in the form of a link to a tag",
			head:  cache.and(own).and(unversioned(`"Batch": {Beta on}, // kep: https://example.com/org/app/tree/v1/keps/11-batch`).as("batch.go")),
			keps:  []tree{own},
			want:  findings{{gate: "Cache", says: "kep: keps/12-cache"}},
			fixed: linkedTo("keps/12-cache"),
		},
		{
			name:  "a KEP in the tree, where other gates cite Kubernetes",
			head:  cache.and(own).and(unversioned(`"Batch": {Beta on}, // kep: https://kep.k8s.io/11`).as("batch.go")),
			keps:  []tree{own},
			want:  findings{{gate: "Cache", says: "kep: https://kep.k8s.io/12"}},
			fixed: linkedTo("https://kep.k8s.io/12"),
		},
	})
}

func TestMissingKEPFix(t *testing.T) {
	keps := []tree{proposal("sig-node/12-cache", "feature-gates: [Cache]")}
	suggested := findings{{gate: "Cache", says: "https://kep.k8s.io/12"}}
	byConstant := unversioned(`Cache: {Beta on},`).as("map.go")
	check(t, "missing-kep", lint.Warning, []example{
		{
			name: "below the owner",
			head: unversioned(
				`// owner: @dev-a`,
				`// It keeps answers.`,
				`"Cache": {Beta on},`,
			),
			keps: keps,
			want: suggested,
			fixed: unversioned(
				`// owner: @dev-a`,
				`// kep: https://kep.k8s.io/12`,
				`// It keeps answers.`,
				`"Cache": {Beta on},`,
			),
		},
		{
			name: "not below an owner that is beside the gate",
			head: unversioned(`"Cache": {Beta on}, // owner: @dev-a`),
			keps: keps,
			want: suggested,
			fixed: unversioned(
				`// kep: https://kep.k8s.io/12`,
				`"Cache": {Beta on}, // owner: @dev-a`,
			),
		},
		{
			name: "not within a block comment",
			head: source(
				`/*`,
				`owner: @dev-a`,
				`*/`,
				`const Cache Feature = "Cache"`,
			).and(byConstant),
			keps: keps,
			want: suggested,
			fixed: source(
				`/*`,
				`owner: @dev-a`,
				`*/`,
				`// kep: https://kep.k8s.io/12`,
				`const Cache Feature = "Cache"`,
			),
		},
		{
			name: "not below an owner in another file",
			head: source(
				`// It keeps answers, so that none has to be worked out twice.`,
				`// It is new.`,
				`var Cache Feature = "Cache"`,
			).and(unversioned(
				`// owner: @dev-a`,
				`Cache: {Beta on},`,
			).as("map.go")),
			keps: keps,
			want: suggested,
			fixed: source(
				`// It keeps answers, so that none has to be worked out twice.`,
				`// It is new.`,
				`// kep: https://kep.k8s.io/12`,
				`var Cache Feature = "Cache"`,
			),
		},
		{
			name: "no fix where the gate shares its line",
			head: source(`var gates = map[Feature]FeatureSpec{"Cache": {Beta on}}`),
			keps: keps,
			want: suggested,
		},
		{
			name: "below the name in a registry",
			head: registry(
				`  - name: Cache`,
				`    specs: [{Beta on}]`,
			),
			keps: keps,
			want: suggested,
			fixed: registry(
				`  - name: Cache`,
				`    links: [https://kep.k8s.io/12]`,
				`    specs: [{Beta on}]`,
			),
		},
		{
			name: "no fix where the dash has a line to itself",
			head: registry(
				`-`,
				`  name: Cache`,
				`  specs: [{Beta on}]`,
			),
			keps: keps,
			want: suggested,
		},
		{
			name: "no fix within braces",
			head: registry(`- {name: Cache, specs: [{Beta on}]}`),
			keps: keps,
			want: suggested,
		},
		{
			name: "no fix where there is an empty list of links",
			head: registry(
				`- name: Cache`,
				`  links: []`,
				`  specs: [{Beta on}]`,
			),
			keps: keps,
			want: suggested,
		},
	})
}

// commented is a map with one gate for each comment, named A, B and so on.
func commented(comments ...string) tree {
	var lines []string
	for i, comment := range comments {
		lines = append(lines, "// "+comment, fmt.Sprintf(`"%c": {Alpha off},`, 'A'+i))
	}
	return unversioned(lines...)
}

func unlinked(gates ...string) findings {
	var all findings
	for _, gate := range gates {
		all = append(all, finding{gate: gate, says: "has no KEP link"})
	}
	return all
}

func TestMissingKEPFollowsTheProjectsHabit(t *testing.T) {
	check(t, "missing-kep", lint.Warning, []example{
		{name: "five with none", head: commented("a", "b", "c", "d", "e"), want: unlinked("A", "B", "C", "D", "E")},
		{name: "six with one", head: commented("kep: 1", "b", "c", "d", "e", "f"), want: findings{{says: "few or none of the gates"}}, abstains: true},
		{name: "six with two", head: commented("kep: 1", "kep: 2", "c", "d", "e", "f"), want: unlinked("C", "D", "E", "F")},
		{
			name: "asked for", config: "rules: {missing-kep: warning}",
			head: commented("kep: 1", "b", "c", "d", "e", "f"), want: unlinked("B", "C", "D", "E", "F"),
		},
		{name: "a change that adds one more", base: commented("a", "b", "c", "d", "e"), head: commented("a", "b", "c", "d", "e", "f"), abstains: true},
		{name: "a change that leaves five", base: commented("a", "b", "c", "d", "e", "f"), head: commented("a", "b", "c", "d", "e"), abstains: true},
		{name: "the project's own tag", head: commented("spec: https://example.com/1", "spec: https://example.com/2", "spec: N/A"), want: unlinked("C")},
		{name: "a tag on one gate", head: commented("spec: https://example.com/1", "kep: 2", "kep: 3"), want: unlinked("A")},
		{name: "design documents", head: commented("See https://example.com/design/cache.md", "See docs/proposals/queue.md", "See https://example.com/designer"), want: unlinked("C")},
		{name: "narrowed tags", config: "gates: {linkTags: [kep]}", head: commented("See docs/proposals/queue.md"), want: unlinked("A")},
		{name: "a pattern's gates with no habit", head: source(`var features = map[string]bool{"Cache": true}`), abstains: true},
	})
}
