package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

// citing is the gate Cache, with a link.
func citing(address string) tree {
	return unversioned("// kep: "+address, `"Cache": {Beta on},`)
}

func TestBadKEPOfKubernetes(t *testing.T) {
	keps := []tree{proposal("sig-node/12-store", "feature-gates: [Store]")}
	check(t, "bad-kep", lint.Error, []example{
		{
			name: "a number that exists",
			head: citing("https://kep.k8s.io/12"),
			keps: keps,
		},
		{
			name: "a number that does not",
			head: citing("https://kep.k8s.io/13"),
			keps: keps,
			want: findings{{
				gate: "Cache",
				says: "links to https://kep.k8s.io/13, and there is no such KEP; correct the link",
				at:   "kep: ",
			}},
		},
		{
			name: "another KEP lists the gate",
			head: citing("https://kep.k8s.io/13"),
			keps: []tree{proposal("sig-node/12-cache", "feature-gates: [Cache]")},
			want: findings{{gate: "Cache", says: "the gate is listed in https://kep.k8s.io/12"}},
		},
		{
			name:     "no KEPs to check against",
			head:     citing("https://kep.k8s.io/13"),
			abstains: true,
		},
		{
			name: "only the project's own KEPs to check against",
			head: unversioned(
				`"Batch": {Beta on}, // kep: keps/11-batch`,
				`"Cache": {Beta on}, // kep: https://kep.k8s.io/13`,
			).and(proposal("11-batch")),
			keps:     []tree{proposal("11-batch")},
			abstains: true,
		},
		{
			name: "KEPs in SIG folders, although the project has its own too",
			head: unversioned(
				`"Batch": {Beta on}, // kep: keps/11-batch`,
				`"Cache": {Beta on}, // kep: https://kep.k8s.io/13`,
			).and(proposal("11-batch")),
			keps: keps,
			want: findings{{gate: "Cache", says: "no such KEP"}},
		},
		{
			name:     "a folder with no number, which may have moved",
			head:     citing("https://git.k8s.io/enhancements/keps/sig-node/cache"),
			keps:     keps,
			abstains: true,
		},
		{
			name: "a tracking issue that is cited as a KEP",
			head: citing("https://github.com/kubernetes/enhancements/issues/13"),
			keps: keps,
			want: findings{{gate: "Cache", says: "no such KEP"}},
		},
		{
			name: "a tracking issue that is cited as an issue",
			head: unversioned(`"Cache": {Beta on}, // issue: https://github.com/kubernetes/enhancements/issues/13`),
			keps: keps,
		},
		{
			name: "a KEP address in prose, below another line",
			head: unversioned(
				`// owner: @dev-a`,
				`// See https://kep.k8s.io/13.`,
				`"Cache": {Beta on},`,
			),
			keps: keps,
			want: findings{{gate: "Cache", says: "no such KEP", at: "See https"}},
		},
		{
			name: "a link that is not to a KEP",
			head: citing("https://example.com/help"),
			keps: keps,
		},
		{
			name: "a link on a second declaration in another file",
			head: unversioned(`"Cache": {Beta on},`).as("a.go").and(citing("https://kep.k8s.io/13")),
			keps: keps,
		},
		{
			name: "a link on the constant, in another file than the map",
			head: unversioned(`Cache: {Beta on},`).as("map.go").and(source(`const Cache Feature = "Cache" // kep: https://kep.k8s.io/13`)),
			keps: keps,
			want: findings{{gate: "Cache", says: "no such KEP"}},
		},
		{
			name: "a link in the map, in another file than the constant",
			head: unversioned(`Cache: {Beta on}, // kep: https://kep.k8s.io/13`).and(source(`const Cache Feature = "Cache"`).as("names.go")),
			keps: keps,
			want: findings{{gate: "Cache", says: "no such KEP"}},
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.34 Beta on}`, "// kep: https://kep.k8s.io/13"),
			keps: keps,
		},
		{
			name: "in a registry",
			head: registry(`- {name: Cache, specs: [{Beta on}], links: ["https://kep.k8s.io/13"]}`),
			keps: keps,
			want: findings{{gate: "Cache", says: "no such KEP", at: "Cache"}},
		},
	})
}

func TestBadKEPOfTheProject(t *testing.T) {
	own := proposal("12-cache")
	missing := findings{{gate: "Cache", says: "keps/13-cache, and there is no such KEP"}}
	const absent = "https://example.com/org/app/tree/main/keps/13-cache"
	check(t, "bad-kep", lint.Error, []example{
		{
			name: "a path that exists",
			head: citing("keps/12-cache").and(own),
		},
		{
			name: "a path that does not",
			head: citing("keps/13-cache").and(own),
			want: missing,
		},
		{
			name:     "a path in a tree with no keps folder",
			head:     citing("keps/13-cache"),
			abstains: true,
		},
		{
			name: "an address in this repository, in another letter case",
			head: citing(absent),
			repo: "Org/App",
			want: missing,
		},
		{
			name: "an address that names a tag",
			head: citing("https://example.com/org/app/tree/v1.2.0/keps/13-cache"),
			repo: "org/app",
		},
		{
			name: "an address in the repository that this one was forked from",
			head: citing(absent).and(own),
			repo: "dev-a/app",
			want: missing,
		},
		{
			name: "an address in the repository that go.mod names",
			head: citing(absent).and(own).and(file("go.mod", "module example.com/app")),
			want: missing,
		},
		{
			name:     "an address in another repository",
			head:     citing(absent).and(own),
			repo:     "org/tool",
			keps:     []tree{own},
			abstains: true,
		},
		{
			name:     "a short address, in a repository with the name of Kubernetes' own",
			head:     citing("https://kep.k8s.io/13").and(own),
			repo:     "org/enhancements",
			abstains: true,
		},
		{
			name:     "a path in vendored code, which means another tree",
			head:     citing("keps/13-cache").as("vendor/example.com/upstream/gates.go").and(own),
			paths:    []string{"vendor/example.com/upstream"},
			abstains: true,
		},
		{
			name:     "a registry that belongs to no tree",
			head:     registry(`- {name: Cache, specs: [{Beta on}], links: ["` + absent + `"]}`),
			repo:     "org/app",
			outside:  true,
			abstains: true,
		},
	})
}
