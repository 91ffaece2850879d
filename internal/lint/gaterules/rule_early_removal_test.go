package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestEarlyRemovalWithVersions(t *testing.T) {
	none := versioned()
	check(t, "early-removal", lint.Error, []example{
		{
			name: "the last release of the removal window",
			base: versioned(`"Cache": {{1.33 GA on locked}},`),
			head: none,
			want: findings{{gate: "Cache", says: "it was locked in 1.33, and its removal window ends in 1.36", at: `"Cache"`}},
		},
		{
			name: "the first release after the removal window",
			base: versioned(`"Cache": {{1.32 GA on locked}},`),
			head: none,
		},
		{
			name: "the window starts at the lock and not at GA",
			base: versioned(`"Cache": {{1.20 GA on}, {1.33 GA on locked}},`),
			head: none,
			want: findings{{gate: "Cache", says: "it was locked in 1.33"}},
		},
		{
			name:   "a shorter window in the config",
			base:   versioned(`"Cache": {{1.34 GA on locked}},`),
			head:   none,
			config: "gates: {removalWindow: 1}",
		},
		{
			name:   "a longer window in the config",
			base:   versioned(`"Cache": {{1.32 GA on locked}},`),
			head:   none,
			config: "gates: {removalWindow: 4}",
			want:   findings{{gate: "Cache", says: "its removal window ends in 1.36"}},
		},
		{
			name: "alpha",
			base: versioned(`"Cache": {{1.30 Alpha off}},`),
			head: none,
		},
		{
			name: "beta",
			base: versioned(`"Cache": {{1.29 Alpha off}, {1.30 Beta off}},`),
			head: none,
			want: findings{{gate: "Cache", says: "Cache was removed, but it was Beta, off by default"}},
		},
		{
			name: "GA and never locked",
			base: versioned(`"Cache": {{1.20 GA on}},`),
			head: none,
			want: findings{{gate: "Cache", says: "lock it first"}},
		},
		{
			name: "deprecated and never locked",
			base: versioned(`"Cache": {{1.20 Beta on}, {1.21 Deprecated off}},`),
			head: none,
			want: findings{{gate: "Cache", says: "it was Deprecated, off by default"}},
		},
		{
			name: "added in the version in development",
			base: versioned(`"Cache": {{1.35 Beta on}},`),
			head: none,
		},
		{
			name: "added in the last release",
			base: versioned(`"Cache": {{1.34 Beta on}, {1.35 GA on}},`),
			head: none,
			want: findings{{gate: "Cache", says: "it was Beta, on by default"}},
		},
		{
			name: "the release that its comment names",
			base: versioned(`"Cache": {{1.34 Beta on}}, // remove in 1.35`),
			head: none,
		},
		{
			name: "the release before the one that its comment names",
			base: versioned(`"Cache": {{1.20 GA on locked}}, // remove in 1.36`),
			head: none,
			want: findings{{gate: "Cache", says: "its comment says to remove it in 1.36; keep it until then"}},
		},
		{
			name:     "an unknown version where it would decide",
			base:     versioned(`"Cache": {{1.34 GA on locked}},`),
			head:     none,
			building: unknown,
			skips:    true,
		},
		{
			name:     "an unknown version where it would not decide",
			base:     versioned(`"Cache": {{1.34 Beta on}},`),
			head:     none,
			building: unknown,
			want:     findings{{gate: "Cache", says: "it was Beta"}},
		},
	})
}

func TestEarlyRemovalWithoutVersions(t *testing.T) {
	none := unversioned()
	beta := unversioned(`"Cache": {Beta on},`)
	locked := unversioned(`"Cache": {GA on locked},`)
	check(t, "early-removal", lint.Error, []example{
		{
			name:     "the last release of the removal window",
			releases: map[string]tree{"1.31": beta, "1.32": beta, "1.33": locked, "1.34": locked},
			base:     locked,
			head:     none,
			want:     findings{{gate: "Cache", says: "it was locked in 1.33"}},
		},
		{
			name:     "the first release after the removal window",
			releases: map[string]tree{"1.31": beta, "1.32": locked, "1.33": locked, "1.34": locked},
			base:     locked,
			head:     none,
		},
		{
			name:     "a shorter window in the config",
			releases: map[string]tree{"1.32": beta, "1.33": beta, "1.34": locked},
			base:     locked,
			head:     none,
			config:   "gates: {removalWindow: 1}",
		},
		{
			name:     "added after the window would have had to start",
			releases: map[string]tree{"1.32": none, "1.34": locked},
			base:     locked,
			head:     none,
			want:     findings{{gate: "Cache", says: "its removal window ends in 1.37"}},
		},
		{
			name: "no release to date the lock",
			base: locked,
			head: none,
		},
		{
			name:     "absent from the last release",
			releases: map[string]tree{"1.34": none},
			base:     beta,
			head:     none,
		},
		{
			name:     "present in the last release only",
			releases: map[string]tree{"1.33": none, "1.34": beta},
			base:     beta,
			head:     none,
			want:     findings{{gate: "Cache", says: "it was Beta, on by default"}},
		},
		{
			name: "no release to show that it was never out",
			base: beta,
			head: none,
			want: findings{{gate: "Cache", says: "it was Beta, on by default"}},
		},
		{
			name: "locked while still beta",
			base: unversioned(`"Cache": {Beta on locked},`),
			head: none,
			want: findings{{gate: "Cache", says: "it was Beta, locked on"}},
		},
		{
			name:     "an unknown version",
			base:     locked,
			head:     none,
			building: unknown,
			skips:    true,
		},
	})
}

func TestEarlyRemovalTellsWhetherAGateIsGone(t *testing.T) {
	beta := unversioned(`"Cache": {Beta on},`)
	check(t, "early-removal", lint.Error, []example{
		{
			name: "kept",
			base: beta,
			head: beta,
		},
		{
			name:  "moved out of the paths that were asked for",
			base:  beta.as("old/gates.go"),
			head:  beta.as("new/gates.go"),
			paths: []string{"old"},
		},
		{
			name:       "still declared, but unreadable",
			base:       beta,
			head:       unversioned(`"Cache": {Default: isLinux()},`),
			unreadable: true,
		},
		{
			name:       "gone while another is unreadable",
			base:       beta,
			head:       unversioned(`"Batch": {Default: isLinux()},`),
			unreadable: true,
			want:       findings{{gate: "Cache", says: "Cache was removed"}},
		},
		{
			name: "a gate of another project",
			base: relisted(`{1.30 Beta on}`),
			head: versioned(),
		},
		{
			name: "gone from a registry, although Go source still has it",
			base: registry(`- {name: Cache, specs: [{1.30 Beta on}]}`),
			head: registry().and(beta),
			want: findings{{gate: "Cache", says: "Cache was removed", at: "Cache"}},
		},
		{
			name: "marked as removed in a registry",
			base: registry(`- {name: Cache, specs: [{1.30 Beta on}]}`),
			head: registry(`- {name: Cache, specs: [{1.30 Beta on}], removed: "1.35"}`),
			want: findings{{gate: "Cache", says: "Cache was removed"}},
		},
		{
			name: "already marked as removed at the base",
			base: registry(`- {name: Cache, specs: [{1.30 Beta on}], removed: "1.33"}`),
			head: registry(),
		},
	})
}

func TestEarlyRemovalWaivers(t *testing.T) {
	beta := unversioned(`"Cache": {Beta on},`)
	check(t, "early-removal", lint.Error, []example{
		{
			name: "on the gate at the base",
			base: unversioned(`"Cache": {Beta on}, // gatelog:ignore early-removal it never worked`),
			head: unversioned(),
		},
		{
			name: "left in the file, with the name of the gate",
			base: beta,
			head: unversioned(`// gatelog:ignore early-removal Cache: it never worked`),
		},
		{
			name: "left in the file, with no name",
			base: beta,
			head: unversioned(`// gatelog:ignore early-removal it never worked`),
		},
		{
			name: "with the name of only one of two gates",
			base: unversioned(
				`"Batch": {Beta on},`,
				`"Cache": {Beta on},`,
			),
			head: unversioned(`// gatelog:ignore early-removal Batch never worked`),
			want: findings{{gate: "Cache", says: "Cache was removed"}},
		},
		{
			name: "from an earlier change, with the name of the gate",
			base: unversioned(
				`"Cache": {Beta on},`,
				``,
				`// gatelog:ignore early-removal Cache never worked`,
			),
			head: unversioned(`// gatelog:ignore early-removal Cache never worked`),
		},
		{
			name: "from an earlier change, with no name",
			base: unversioned(
				`"Cache": {Beta on},`,
				``,
				`// gatelog:ignore early-removal it never worked`,
			),
			head: unversioned(`// gatelog:ignore early-removal it never worked`),
			want: findings{{gate: "Cache", says: "Cache was removed"}},
		},
		{
			name: "with no reason",
			base: beta,
			head: unversioned(`// gatelog:ignore early-removal`),
			want: findings{{gate: "Cache", says: "Cache was removed"}},
		},
		{
			name: "for another rule",
			base: beta,
			head: unversioned(`// gatelog:ignore alpha-on Cache never worked`),
			want: findings{{gate: "Cache", says: "Cache was removed"}},
		},
		{
			name: "in another file",
			base: beta,
			head: unversioned().and(source(`// gatelog:ignore early-removal Cache never worked`).as("doc.go")),
			want: findings{{gate: "Cache", says: "Cache was removed"}},
		},
		{
			name: "left in a registry",
			base: registry(`- {name: Cache, specs: [{1.30 Beta on}]}`),
			head: registry(`# gatelog:ignore early-removal Cache never worked`),
		},
	})
}

func TestEarlyRemovalGoesByWhatWasReleased(t *testing.T) {
	check(t, "early-removal", lint.Error, []example{
		{
			name:     "beta only since the release",
			releases: map[string]tree{"1.34": unversioned(`"Cache": {Alpha off},`)},
			base:     unversioned(`"Cache": {Beta on},`), head: unversioned(),
		},
		{
			name:     "locked only since the release",
			releases: map[string]tree{"1.34": unversioned(`"Cache": {Beta on},`)},
			base:     unversioned(`"Cache": {GA on locked},`), head: unversioned(),
			want: findings{{gate: "Cache", says: "it was Beta, on by default"}},
		},
		{
			name:     "announced in the release, and half removed since",
			releases: map[string]tree{"1.34": versioned(`"Cache": {{1.30 Beta on}, {1.33 GA on locked}}, // remove in 1.35`)},
			base:     versioned(`"Cache": {{1.30 Beta on}},`), head: versioned(),
		},
		{
			name:     "announced only since the release",
			releases: map[string]tree{"1.34": unversioned(`"Cache": {Beta on},`)},
			base:     unversioned(`"Cache": {Beta on}, // remove in 1.35`), head: unversioned(),
			want: findings{{gate: "Cache", says: "it was Beta"}},
		},
		{name: "deprecated from alpha", base: versioned(`"Cache": {{1.30 Alpha off}, {1.34 Deprecated off}},`), head: versioned()},
		{
			name:     "deprecated from alpha, as the tags show",
			releases: map[string]tree{"1.33": unversioned(`"Cache": {Alpha off},`), "1.34": unversioned(`"Cache": {Deprecated off},`)},
			base:     unversioned(`"Cache": {Deprecated off},`), head: unversioned(),
		},
		{
			name: "deprecated from beta, as the tags show",
			releases: map[string]tree{
				"1.32": unversioned(`"Cache": {Alpha off},`), "1.33": unversioned(`"Cache": {Beta off},`), "1.34": unversioned(`"Cache": {Deprecated off},`),
			},
			base: unversioned(`"Cache": {Deprecated off},`), head: unversioned(),
			want: findings{{gate: "Cache", says: `leave "// gatelog:ignore early-removal Cache REASON"`}},
		},
		{name: "a window that the project's past shows", releases: after(`{GA on locked}`), base: lockedCache, head: unversioned()},
		{
			name: "the config's window before the past's", config: "gates: {removalWindow: 3}",
			releases: after(`{GA on locked}`), base: lockedCache, head: unversioned(),
			want: findings{{gate: "Cache", says: "set gates.removalWindow"}},
		},
		{
			name:     "an announced removal is no habit",
			releases: after(`{GA on locked} /* remove in 1.33 */`), base: lockedCache, head: unversioned(),
			want: findings{{gate: "Cache", says: "ends in 1.37"}},
		},
		{
			name:     "a project that never locks",
			releases: withLast(after(`{GA on}`), unlockedCache), base: unlockedCache, head: unversioned(),
			want: findings{{gate: "Cache", says: "lock it first", severity: lint.Warning}},
		},
		{
			name: "the gate's name is no reason", base: unversioned(`"Cache": {Beta on},`),
			head: unversioned("// gatelog:ignore early-removal Cache"),
			want: findings{{gate: "Cache", says: "it was Beta"}},
		},
		{name: "a pattern's gate", base: source(`var features = map[string]bool{"Cache": true}`), head: source()},
	})
}

var (
	lockedCache   = unversioned(`"Cache": {GA on locked},`)
	unlockedCache = unversioned(`"Cache": {GA on},`)
)

// after returns releases in which a gate called Old has some entry for one release and is then removed, and Cache is locked in the last.
func after(entry string) map[string]tree {
	const cache = `"Cache": {Beta on},`
	return map[string]tree{
		"1.31": unversioned(cache, `"Old": {Beta on},`),
		"1.32": unversioned(cache, `"Old": `+entry+`,`),
		"1.33": unversioned(cache),
		"1.34": lockedCache,
	}
}

func withLast(releases map[string]tree, last tree) map[string]tree {
	releases["1.34"] = last
	return releases
}

func TestEarlyRemovalOfAGateThatNeverLeftAlpha(t *testing.T) {
	removal := func(name, entries string, want findings) example {
		return example{name: name, base: versioned(`"Cache": {` + entries + `},`), head: versioned(), want: want}
	}
	check(t, "early-removal", lint.Error, []example{
		removal("never on", `{1.30 Alpha off}, {1.33 Deprecated off}`, nil),
		removal("on", `{1.30 Alpha on}`, findings{{gate: "Cache", says: "it has been on by default", severity: lint.Warning}}),
		removal("deprecated, and on", `{1.30 Alpha off}, {1.33 Deprecated on}`, findings{{gate: "Cache", says: "lock it first"}}),
	})
}
