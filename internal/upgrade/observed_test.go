package upgrade

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/settings"
)

// metrics reads lines such as "Cache ALPHA 1" as a component's gates. Other lines stay as they are.
func metrics(t *testing.T, lines ...string) []settings.Observation {
	var text strings.Builder
	for _, line := range lines {
		if fields := strings.Split(line, " "); len(fields) == 3 {
			line = fmt.Sprintf("kubernetes_feature_enabled{name=%q,stage=%q} %s", fields[0], fields[1], fields[2])
		}
		text.WriteString(line + "\n")
	}
	found := settings.New(nil)
	if err := found.Text("metrics", []byte(text.String())); err != nil {
		t.Fatal(err)
	}
	return found.Observed
}

func TestAGateAwayFromItsDefaultWasSet(t *testing.T) {
	const (
		dropped    = `{name: KubeDropped, specs: [{version: 1.1, stage: Alpha}], removed: 1.4},`
		emulates13 = `version_info{binary="1.4.2",component="kube",emulation="1.3",min_compat="1.3"} 1`
	)
	fires(t, gateRemoved, cases{
		"turned on":          {gates: dropped, observed: metrics(t, "KubeDropped ALPHA 1"), want: "metrics:1:34: error: KubeDropped was removed"},
		"off under AllAlpha": {gates: dropped, observed: metrics(t, "AllAlpha ALPHA 1", "KubeDropped ALPHA 0"), want: "metrics:2:34"},
	})
	quiet(t, gateRemoved, cases{
		"at its default":      {gates: dropped, observed: metrics(t, "AllAlpha ALPHA 0", "KubeDropped ALPHA 0")},
		"on through AllAlpha": {gates: dropped, observed: metrics(t, "AllAlpha ALPHA 1", "KubeDropped ALPHA 1")},
	})
	fires(t, gateLocked, cases{
		"the default is that of the metrics' own version": {
			gates: kubeCache, observed: metrics(t, `kubernetes_build_info{git_version="v1.4.7-vendor.2"} 1`, "KubeCache BETA 0"), want: "locked on",
		},
	})
	quiet(t, gateLocked, cases{
		"and that of the emulated one": {gates: kubeCache, observed: metrics(t, emulates13, "KubeCache ALPHA 0")},
	})
	fires(t, emulationRefused, cases{
		"the emulation outlives the floor": {gates: kubeCache, observed: metrics(t, emulates13, "KubeCache ALPHA 0"), to: 7, want: "--emulated-version=1.3"},
	})
	passesOver(t, cases{
		"a gate that the registry lacks": {gates: kubeCache, observed: metrics(t, "Wizardry ALPHA 1"), want: "defaults are not known"},
		"one at another stage":           {gates: kubeCache, observed: metrics(t, "KubeCache  1"), want: "check --from"},
	})
}

func TestMetricsCannotShowADefaultThatWasSet(t *testing.T) {
	result := upgradeCase{gates: kubeCache + kubeWaits + removedGate + alphaGate, observed: metrics(t, "KubeCache ALPHA 0", "Gone  1", "Sketch ALPHA 0")}.check(t)
	if got := strings.Join(result.Unseen, " "); got != "Gone KubeCache" || len(result.Findings) > 0 {
		t.Errorf("got %q, and %+v", got, result.Findings)
	}
}

func TestAllBetaTurnedOffIsOneSetting(t *testing.T) {
	gates, lines := "", []string{"AllBeta BETA 0"}
	for i := range 10 {
		gates += fmt.Sprintf(`{name: Kube%d, specs: [{version: 1.1, stage: Beta, default: true}], removed: 1.5},`, i)
		lines = append(lines, fmt.Sprintf("Kube%d BETA 0", i))
	}
	if result := (upgradeCase{gates: gates, observed: metrics(t, lines...)}).check(t); result.Judged != 1 || len(result.Findings) > 0 {
		t.Errorf("got %+v", result)
	}
	if result := (upgradeCase{gates: gates, observed: metrics(t, lines[:10]...)}).check(t); len(result.Findings) != 9 {
		t.Errorf("nine may each have been set, and got %+v", result)
	}
}
