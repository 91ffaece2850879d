package upgrade

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"k8s.io/klog/v2"
	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
	"github.com/gatelog/gatelog/internal/testutil/property"
)

func TestErrorsComeExactlyWhenTheLibraryRefuses(t *testing.T) {
	quiet := flag.NewFlagSet("klog", flag.PanicOnError)
	klog.InitFlags(quiet)
	_ = quiet.Set("logtostderr", "false")
	klog.SetOutput(io.Discard)
	fired := map[string]int{}
	property.Check(t, 3000, func(t *rapid.T) {
		registry := gatetest.Registry(t)
		for range 6 {
			if next := gatetest.AddDependency(t, registry); next.Register(gatetest.Library(gatetest.Newest)) == nil {
				registry = next
			}
		}
		to := rapid.IntRange(3, gatetest.Newest).Draw(t, "to")
		emulated := to - rapid.IntRange(0, 3).Draw(t, "emulated")
		if rapid.Bool().Draw(t, "removed") {
			registry.Gates = append(registry.Gates, featuregates.Gate{Name: "Old", Specs: registry.Gates[0].Specs, Removed: gatetest.V(to)})
		}
		names := append(registry.Names(), registry.Names()...)
		var settings []string
		for range rapid.IntRange(1, 3).Draw(t, "settings") {
			name := rapid.SampledFrom(append(names, "AllAlpha", "AllBeta", "Missing")).Draw(t, "gate")
			settings = append(settings, name+"="+rapid.SampledFrom([]string{"true", "false", "true", "false", " T", "0", "yes"}).Draw(t, "value"))
		}
		list := strings.Join(settings, ",")

		library := gatetest.Library(emulated)
		if err := registry.Register(library); err != nil {
			t.Fatal(err)
		}
		refusal := library.Set(list)
		result := Check(Input{
			Registry: registry, From: gatetest.V(0), To: gatetest.V(to), Emulated: gatetest.V(emulated),
			Groups: []Group{FromFlags([]string{list})}, IsKubernetesGate: func(string) bool { return false },
		})
		if lint.Fails(result.Findings, lint.Error) != (refusal != nil) {
			t.Fatalf("%+v\n%s at 1.%d: the library says %v, and we %v", registry, list, emulated, refusal, result.Findings)
		}
		for _, f := range result.Findings {
			fired[f.Rule]++
		}
	})
	for _, rule := range Rules() {
		if fired[rule.Name] == 0 {
			t.Errorf("no case set off %s", rule.Name)
		}
	}
}

// Each file of the archive is named in its comment, with the groups found in it.
func TestFind(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/settings.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, ending := range []string{"\n", "\r\n"} {
		var got strings.Builder
		for _, file := range archive.Files {
			groups, err := Find(file.Name, []byte(strings.ReplaceAll(string(file.Data), "\n", ending)))
			if err != nil {
				t.Fatal(err)
			}
			for _, g := range groups {
				fmt.Fprintf(&got, "%s: %s", file.Name, strings.TrimSpace(g.Program+" "+g.Emulated.String()))
				for _, s := range g.Settings {
					fmt.Fprintf(&got, " %s=%s@%d", s.Gate, s.Value, s.Line)
				}
				got.WriteString("\n")
			}
		}
		if diff := cmp.Diff(string(archive.Comment), got.String()); diff != "" {
			t.Error(diff)
		}
	}
}

func FuzzFind(f *testing.F) {
	archive, _ := txtar.ParseFile("testdata/settings.txtar")
	for _, file := range archive.Files {
		f.Add(file.Data)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		groups, _ := Find("file", text)
		lines := strings.Count(string(text), "\n") + strings.Count(string(text), "\r") + 1
		for _, g := range groups {
			if slices.ContainsFunc(g.Settings, func(s Setting) bool { return s.Line < 1 || s.Line > lines }) {
				t.Errorf("a setting lies outside the file: %+v", g)
			}
		}
		lint.Text(Check(Input{To: gatetest.V(1), Groups: groups, IsKubernetesGate: func(string) bool { return false }}).Findings, false)
	})
}
