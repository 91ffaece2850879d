package table_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/gates/table"
	"github.com/gatelog/gatelog/internal/testutil/property"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

var names = []string{"Batch", "Cache", "Drain", "Tilt"}

// drawPage lists each gate as alpha since 1.1, in some style.
func drawPage(t *rapid.T) string {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "style") }
	indent, edge, gap, mark := pick("", "  ", "> "), pick("|", ""), pick("", " ", "   "), pick("", "`", "**")
	row := func(cells ...string) string {
		return indent + strings.TrimSpace(edge+gap+strings.Join(cells, gap+"|"+gap)+gap+edge) + "\n"
	}
	first, second, _ := strings.Cut(pick("Since Until", "Alpha Beta"), " ")
	page := "Prose.\n\n" + row("Gate", "Default", "Stage", first, second, "Notes") + row(":-", "-", "-", "-", "-", "-:")
	off, v, filler := pick("false", "Off", "disabled"), pick("1.1", "v1.1", "v1.1.0"), pick("", "-", "N/A")
	for _, name := range names {
		page += row(mark+name+mark, mark+off+mark, "Alpha", v, filler, `About \| `+strings.ToLower(name))
	}
	return strings.TrimSuffix(page, "\n") + pick("", "\n", "\n\nMore prose.\n")
}

func check(t *rapid.T, page string, life table.Life) []table.Fault {
	lists := mentions.Lists("", []byte(page), func(name string) bool { return name == life.Name || slices.Contains(names, name) })
	if len(lists) != 1 {
		t.Fatalf("got %d lists in\n%s", len(lists), page)
	}
	return lists[0].Check(life, nil)
}

func TestOneFixMendsAGateAndTouchesNoOther(t *testing.T) {
	property.Check(t, 1000, func(t *rapid.T) {
		before := drawPage(t)
		life := table.Life{Name: rapid.SampledFrom(append([]string{"Added", "Zoom"}, names...)).Draw(t, "gate"), AreEntries: true}
		stages := []featuregates.Stage{featuregates.Alpha, featuregates.Beta, featuregates.GA, featuregates.Deprecated}
		for i, stage := range stages[:rapid.IntRange(1, len(stages)).Draw(t, "periods")] {
			life.Changed = featuregates.MajorMinor(1, uint(1+i*rapid.IntRange(3, 4).Draw(t, "step")))
			life.Periods = append(life.Periods, featuregates.Spec{Version: life.Changed, Stage: stage, Default: rapid.Bool().Draw(t, "on")})
		}
		var edits []textedit.Edit
		for _, fault := range check(t, before, life) {
			edits = append(edits, fault.Edits...)
		}
		after := string(textedit.Apply([]byte(before), edits...))
		if faults := check(t, after, life); faults != nil {
			t.Fatalf("the table still %s in\n%s", faults[0].Says, after)
		}
		for line := range strings.Lines(before) {
			kept := strings.TrimSuffix(line, "\n")
			if strings.Contains(line, life.Name) {
				kept = fmt.Sprintf(`About \| %s`, strings.ToLower(life.Name))
			}
			if !strings.Contains(after, kept) {
				t.Fatalf("%q is lost from\n%s", kept, after)
			}
		}
	})
}
