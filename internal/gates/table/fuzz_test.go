package table_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/gates/table"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// FuzzPage checks that a fix for one gate, on any page, leaves the prose around the tables alone.
func FuzzPage(f *testing.F) {
	f.Add("| Gate | Default | Stage | Since | Until |\n|---|---|---|---|---|\n| `Cache` | false | Alpha | 1.1 | |\n| Tilt | true | Beta | 1.2 | |\n", "Cache")
	f.Add("## Alpha\n\n> Gate | Alpha | Beta\n> -|-|-\n> Batch | v1.0 | -\n> Tilt | v1.1\n\n## Beta\n\n- `Drain`: off\n", "Zoom")
	f.Fuzz(func(t *testing.T, body, gate string) {
		const above, below = "Above.\n\n", "\n\nBelow.\n"
		if !slices.Contains(names, gate) {
			gate = "Zoom"
		}
		page := []byte(above + body + below)
		beta := featuregates.Spec{Version: featuregates.MajorMinor(1, 4), Stage: featuregates.Beta, Default: true}
		alpha := featuregates.Spec{Version: featuregates.MajorMinor(1, 1), Stage: featuregates.Alpha}
		life := table.Life{Name: gate, AreEntries: true, Changed: beta.Version, Periods: []featuregates.Spec{alpha, beta}}
		for _, list := range mentions.Lists("page.md", page, func(name string) bool { return name == gate || slices.Contains(names, name) }) {
			var faults []table.Fault
			if list.RowsOf(gate) != nil {
				faults = list.CheckGone(gate, beta.Version, nil)
			}
			if list.GivesStates() {
				faults = append(faults, list.Check(life, nil)...)
			}
			for _, fault := range faults {
				fixed := string(textedit.Apply(page, fault.Edits...))
				if !strings.HasPrefix(fixed, above) || !strings.HasSuffix(fixed, "Below.\n") {
					t.Errorf("the fix turns\n%s\ninto\n%s", page, fixed)
				}
			}
		}
	})
}
