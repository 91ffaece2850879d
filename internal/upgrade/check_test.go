package upgrade

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/component-base/compatibility"
	"k8s.io/klog/v2"
	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/settings"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
	"github.com/gatelog/gatelog/internal/testutil/property"
)

// start does with some arguments what an API server of version 1.minor does, and returns why it would exit.
func start(registry featuregates.Registry, minor int, floor featuregates.Version, arguments []string) error {
	gate := gatetest.Library(minor)
	if err := registry.Register(gate); err != nil {
		panic(err) // the test draws only what the library takes
	}
	oldest := version.MustParse(floor.String())
	components := compatibility.NewComponentGlobalsRegistry()
	effective := compatibility.NewEffectiveVersion(version.MajorMinor(1, uint(minor)), false, oldest, oldest)
	if err := components.Register(compatibility.DefaultKubeComponent, effective, gate); err != nil {
		return err
	}
	flags := pflag.NewFlagSet("kube-apiserver", pflag.ContinueOnError)
	components.AddFlags(flags)
	if err := flags.Parse(arguments); err != nil {
		return err
	}
	if err := components.Set(); err != nil {
		return err
	}
	return utilerrors.NewAggregate(components.Validate())
}

func drawRegistry(t *rapid.T, to int) featuregates.Registry {
	registry := gatetest.Registry(t)
	for range 6 {
		if next := gatetest.AddDependency(t, registry); next.Register(gatetest.Library(gatetest.Newest)) == nil {
			registry = next
		}
	}
	if rapid.Bool().Draw(t, "removed") {
		registry.Gates = append(registry.Gates, featuregates.Gate{Name: "Old", Specs: registry.Gates[0].Specs, Removed: gatetest.V(to)})
	}
	return registry
}

func drawArguments(t *rapid.T, registry featuregates.Registry, to int) []string {
	names := append(registry.Names(), registry.Names()...)
	usualPrefix := rapid.SampledFrom([]string{"", "", "kube:"}).Draw(t, "prefix")
	var arguments []string
	for range rapid.IntRange(1, 3).Draw(t, "settings") {
		prefix := rapid.SampledFrom([]string{usualPrefix, usualPrefix, usualPrefix, usualPrefix, "", ":"}).Draw(t, "prefix")
		name := rapid.SampledFrom(append(names, "AllAlpha", "AllBeta", "Missing")).Draw(t, "gate")
		value := rapid.SampledFrom([]string{"true", "false", "true", "false", " T", "0", "yes"}).Draw(t, "value")
		arguments = append(arguments, "--feature-gates="+prefix+name+"="+value)
	}
	for _, name := range []string{settings.EmulatedVersion, settings.MinCompatibilityVersion} {
		for range rapid.SampledFrom([]int{0, 1, 1, 0, 1, 1, 0, 1, 2}).Draw(t, "times") {
			form := rapid.SampledFrom([]string{"1.%d", "1.%d", "kube=1.%d", "v1.%d", "1.%d.0", "1.%d", "1.%d.1", "%d"}).Draw(t, "form")
			back := rapid.SampledFrom([]int{1, 2, 0, 1, 2, 3, 4, -1}).Draw(t, "back")
			arguments = append(arguments, "--"+name+"="+fmt.Sprintf(form, to-back))
		}
	}
	return arguments
}

func TestErrorsComeExactlyWhenTheLibraryRefuses(t *testing.T) {
	quiet := flag.NewFlagSet("klog", flag.PanicOnError)
	klog.InitFlags(quiet)
	_ = quiet.Set("logtostderr", "false")
	klog.SetOutput(io.Discard)
	limits := Limits{Reach: 3, Emulation: gatetest.V(3)}
	fired, started := map[string]int{}, 0
	property.Check(t, 2500, func(t *rapid.T) {
		to := rapid.IntRange(4, gatetest.Newest).Draw(t, "to")
		registry := drawRegistry(t, to)
		arguments := drawArguments(t, registry, to)
		refusal := start(registry, to, gatetest.V(max(to-3, 3)), arguments)
		// The library checks the defaults before it reads any setting. Ones that break a dependency are the linter's to find.
		versions := slices.DeleteFunc(slices.Clone(arguments), func(a string) bool { return strings.HasPrefix(a, "--feature-gates") })
		if err := start(registry, to, gatetest.V(max(to-3, 3)), versions); err != nil && strings.Contains(err.Error(), "depends on") {
			t.Skip("the defaults are broken")
		}

		found := settings.New(nil)
		if err := found.Text("pod.yaml", []byte("command:\n- kube-apiserver\n- "+strings.Join(arguments, "\n- "))); err != nil {
			t.Fatal(err)
		}
		result := Check(Input{
			Registry: registry, From: gatetest.V(0), To: gatetest.V(to), Limits: limits,
			Groups: found.Groups, IsKubernetesGate: func(string) bool { return true },
		})
		if lint.Fails(result.Findings, lint.Error) != (refusal != nil) {
			t.Fatalf("%+v\n%q at 1.%d: the library says %v, and we:\n%s", registry, arguments, to, refusal, lint.Text(result.Findings, false))
		}
		for _, f := range result.Findings {
			fired[f.Rule]++
		}
		if refusal == nil {
			started++
		}
	})
	for _, rule := range Rules() {
		// Every case says that it is for the API server, so none is in doubt.
		if fired[rule.Name] == 0 && rule.Name != gateDoubtful.Name {
			t.Errorf("no case set off %s", rule.Name)
		}
	}
	if started < 100 {
		t.Errorf("only %d cases start, which is too few to show a false error", started)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("kube-apiserver --feature-gates=kube:A=true,B --emulated-version=1.0\n")
	f.Add("kubernetes_feature_enabled{name=\"A\",stage=\"\"} 1\n")
	f.Fuzz(func(_ *testing.T, text string) {
		found := settings.New([]string{"A"})
		_ = found.Text("file", []byte(text)) // an error is an answer too
		in := Input{To: gatetest.V(1), Groups: found.Groups, Observed: found.Observed, IsKubernetesGate: func(string) bool { return false }}
		lint.Text(Check(in).Findings, false)
	})
}
