package upgrade

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/settings"
)

// listsDefaults compares each case's want with all the changed defaults. An empty one means that there are none.
func listsDefaults(t *testing.T, table cases) {
	t.Helper()
	for name, c := range table {
		t.Run(name, func(t *testing.T) {
			var changes []string
			for _, change := range c.check(t).Defaults {
				changes = append(changes, fmt.Sprintf("%s in %s: %s", change.Gate, change.Version, change.Change))
			}
			if got := strings.Join(changes, "; "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// What cacheGate does on the way to 1.4, and to 1.5.
const (
	cacheToBeta = "Cache in 1.4: Alpha, off by default → Beta, on by default"
	cacheToGA   = "Cache in 1.4: Alpha, off by default → GA, locked on"
)

// flipsBack is on in 1.4 alone.
const flipsBack = `{name: Waver, specs: [
	{version: 1.1, stage: Beta},
	{version: 1.4, stage: Beta, default: true},
	{version: 1.5, stage: Beta}]}`

func TestDefaultsThatChange(t *testing.T) {
	listsDefaults(t, cases{
		"in the new version":                 {gates: cacheGate, to: 4, want: cacheToBeta},
		"on the way to it":                   {gates: cacheGate, want: cacheToGA},
		"after it":                           {gates: deprecatedGate},
		"in the old version":                 {gates: `{name: Early, specs: [{version: 1.1, stage: Alpha}, {version: 1.3, stage: Beta, default: true}]}`},
		"from on to off":                     {gates: deprecatedGate, to: 6, want: "Legacy in 1.6: Beta, on by default → Deprecated, locked off"},
		"and back again":                     {gates: flipsBack},
		"a new gate that is on":              {gates: `{name: Fresh, specs: [{version: 1.4, stage: GA, default: true}]}`, want: "Fresh in 1.4: GA, on by default"},
		"a new gate that is off":             {gates: `{name: Fresh, specs: [{version: 1.4, stage: Alpha}]}`},
		"a new gate for what was always on":  {gates: `{name: Late, specs: [{version: 1.0, stage: GA, default: true}], absent: [{until: 1.4}]}`},
		"a gate that was on, and is removed": {gates: removedGate},
		"a gate that is switched on for good, and removed": {
			gates: `{name: Done, specs: [{version: 1.1, stage: Alpha}, {version: 1.4, stage: GA, default: true}], removed: 1.5}`,
			want:  "Done in 1.4: Alpha, off by default → GA, on by default",
		},
		"a gate that is tried, and removed": {
			gates: `{name: Tried, specs: [{version: 1.1, stage: Alpha}, {version: 1.4, stage: Beta, default: true}], removed: 1.5}`,
		},
	})
}

func TestDefaultsLeaveOutWhatIsSet(t *testing.T) {
	const eagerAlpha = `{name: Eager, specs: [{version: 1.4, stage: Alpha, default: true}]}`
	listsDefaults(t, cases{
		"set to the old default":              {gates: cacheGate, set: "Cache=false", to: 4},
		"set to the new default":              {gates: cacheGate, set: "Cache=true", to: 4},
		"set in a file":                       {gates: cacheGate, groups: []settings.Group{configFile("kubelet", "Cache=false")}, to: 4},
		"another gate is set":                 {gates: cacheGate + alphaGate, set: "Sketch=true", want: cacheToGA},
		"set where it is not judged":          {gates: cacheGate, groups: []settings.Group{configFile(kubeadm, "Cache=false")}, want: cacheToGA},
		"AllBeta covers a beta gate":          {gates: cacheGate, set: "AllBeta=false", to: 4},
		"AllAlpha covers an alpha gate":       {gates: eagerAlpha, set: "AllAlpha=false"},
		"AllBeta does not cover alpha":        {gates: eagerAlpha, set: "AllBeta=false", want: "Eager in 1.4: Alpha, on by default"},
		"AllAlpha does not follow it to beta": {gates: cacheGate, set: "AllAlpha=false", to: 4, want: cacheToBeta},
		"AllBeta does not follow it to GA":    {gates: cacheGate, set: "AllBeta=false", want: cacheToGA},
	})
}

func TestDefaultsUnderEmulation(t *testing.T) {
	const gates = cacheGate + alphaGate
	plain := flags("kubelet", "Sketch=true")
	listsDefaults(t, cases{
		"of the old version":                {gates: gates, emulated: 3},
		"of a version on the way":           {gates: gates, emulated: 4, want: cacheToBeta},
		"before it switches back":           {gates: flipsBack, emulated: 4, want: "Waver in 1.4: Beta, off by default → Beta, on by default"},
		"by every program":                  {gates: gates, groups: []settings.Group{emulating(3, plain), emulating(3, plain)}},
		"of a version past the new one":     {gates: gates, groups: []settings.Group{emulating(5, plain)}, to: 4, want: cacheToBeta},
		"by only one program":               {gates: gates, groups: []settings.Group{emulating(3, plain), plain}, want: cacheToGA},
		"by the programs, over the request": {gates: gates, groups: []settings.Group{emulating(4, plain)}, emulated: 3, want: cacheToBeta},
	})
}

func TestADefaultCarriesTheGatesLinks(t *testing.T) {
	c := upgradeCase{gates: `{name: Fresh, links: ["https://kep.k8s.io/1"], specs: [{version: 1.4, stage: Beta, default: true}]}`}
	changes := c.check(t).Defaults
	if len(changes) != 1 || strings.Join(changes[0].Links, " ") != "https://kep.k8s.io/1" {
		t.Errorf("want one change with the KEP's link, got %+v", changes)
	}
}
