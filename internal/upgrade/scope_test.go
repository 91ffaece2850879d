package upgrade

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/settings"
)

// Registries of Kubernetes' gates, and of a project's own.
const (
	kubeGates = `{name: KubeCache, specs: [{version: 1.1, stage: Alpha}]},`
	ownGates  = alphaGate
)

// judges needs every setting to have a bad value, so that a finding shows that it was judged.
func judges(t *testing.T, table cases) {
	t.Helper()
	for name, c := range table {
		t.Run("judged/"+name, func(t *testing.T) {
			result := c.check(t)
			if len(result.Findings) == 0 || len(result.Unjudged) > 0 {
				t.Errorf("want findings and nothing passed over, got %+v", result)
			}
		})
	}
}

// passesOver wants no finding, and a list of what is not judged that holds the case's want.
func passesOver(t *testing.T, table cases) {
	t.Helper()
	for name, c := range table {
		t.Run("not judged/"+name, func(t *testing.T) {
			result := c.check(t)
			if len(result.Findings) > 0 || len(result.Unjudged) != 1 || !strings.Contains(result.Unjudged[0].Reason, c.want) {
				t.Errorf("want only one reason, with %q, got %+v", c.want, result)
			}
		})
	}
}

// doubts is like passesOver, but wants the bad value of the one listed gate to be reported as doubtful.
func doubts(t *testing.T, table cases) {
	t.Helper()
	for name, c := range table {
		t.Run("doubtful/"+name, func(t *testing.T) {
			result := c.check(t)
			isReported := slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return f.Gate == "KubeCache" })
			hasOtherRule := slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return f.Rule != gateDoubtful.Name })
			if !isReported || hasOtherRule || len(result.Unjudged) != 1 || !strings.Contains(result.Unjudged[0].Reason, c.want) {
				t.Errorf("want a doubt and one reason, with %q, got %+v", c.want, result)
			}
		})
	}
}

func one(g settings.Group) []settings.Group { return []settings.Group{g} }

func TestScopeOfKubernetesRegistry(t *testing.T) {
	const (
		known     = "KubeCache=bad"
		anonymous = "nothing says which program"
	)
	judges(t, cases{
		"a component":                          {gates: kubeGates, groups: one(flags("kube-scheduler", known))},
		"a component with an unlisted gate":    {gates: kubeGates, groups: one(flags("kubelet", "KubeWizardry=bad"))},
		"a whole cluster":                      {gates: kubeGates, groups: one(configFile(settings.EveryComponent, known))},
		"a program that was asked for":         {gates: kubeGates, groups: one(flags("sidecar", known)), programs: []string{"sidecar"}},
		"kubeadm, if asked for":                {gates: kubeGates, groups: one(configFile(kubeadm, known)), programs: []string{kubeadm}},
		"nameless flags with listed gates":     {gates: kubeGates, groups: one(guessed(flags("", known+",AllBeta=bad")))},
		"nameless flags with a slip":           {gates: kubeGates, groups: one(guessed(flags("", "KubeCahce=bad")))},
		"a likely component with listed gates": {gates: kubeGates, groups: one(guessed(flags("kube-scheduler", known)))},
	})
	passesOver(t, cases{
		"another program":                          {gates: kubeGates, groups: one(flags("sidecar", known)), want: `pass --program "sidecar"`},
		"not the program asked for":                {gates: kubeGates, groups: one(flags("sidecar", known)), programs: []string{"agent"}, want: "sidecar is not known"},
		"a name that only starts like a component": {gates: kubeGates, groups: one(flags("kubelet.service", known)), want: "is not known to be a component"},
		"kubeadm": {gates: kubeGates, groups: one(configFile(kubeadm, known)), want: "kubeadm's own gates"},
		"an emulated version that is not known yet": {gates: kubeGates, groups: one(withVersion(settings.EmulatedVersion, "$V", flags("kube-scheduler", known))), want: "filled in later"},
		"a nameless config that would do no harm":   {gates: kubeGates, groups: one(configFile("", "KubeCache=true")), want: anonymous},
		"a nameless config with no listed gate":     {gates: kubeGates, groups: one(configFile("", "Wizardry=bad")), want: anonymous},
	})
	doubts(t, cases{
		"nameless flags with one unlisted gate":    {gates: kubeGates, groups: one(guessed(flags("", known+",Wizardry=bad"))), want: anonymous},
		"a likely component with an unlisted gate": {gates: kubeGates, groups: one(guessed(flags("kube-scheduler", known+",Wizardry=bad"))), want: "may be for kube-scheduler"},
		"a nameless config":                        {gates: kubeGates, groups: one(configFile("", known)), want: anonymous},
	})
}

func TestScopeOfAProjectsOwnRegistry(t *testing.T) {
	const (
		half = kubeGates + ownGates
		most = half + `{name: KubeQueue, specs: [{version: 1.1, stage: Alpha}]},`
	)
	unlisted := one(flags("kubelet", "KubeWizardry=bad"))
	judges(t, cases{
		"any program with one of its gates":          {gates: ownGates, groups: one(flags("sidecar", "Wizardry=bad,Sketch=bad"))},
		"any program with a slip":                    {gates: ownGates, groups: one(flags("sidecar", "Sketsh=bad"))},
		"a component with one of its gates":          {gates: ownGates, groups: one(flags("kubelet", "KubeWizardry=bad,Sketch=bad"))},
		"a component with none of Kubernetes' gates": {gates: ownGates, groups: one(flags("kubelet", "Wizardry=bad"))},
		"the command line, whatever it names":        {gates: ownGates, set: "KubeWizardry=bad"},
		"over half its gates are Kubernetes'":        {gates: most, groups: unlisted},
	})
	passesOver(t, cases{
		"a program with none of its gates":        {gates: ownGates, groups: one(flags("sidecar", "Wizardry=bad")), want: "sidecar is given none"},
		"a component with only Kubernetes' gates": {gates: ownGates, groups: unlisted, want: "kubelet is given none"},
		"just half its gates are Kubernetes'":     {gates: half, groups: unlisted, want: "kubelet is given none"},
	})
}

func TestScopeOfOneSetting(t *testing.T) {
	const later = "it is filled in later"
	judges(t, cases{
		"the kube prefix": {gates: kubeGates, set: "kube:KubeCache=bad"},
		"an empty prefix": {gates: kubeGates, set: ":KubeCache=bad"},
	})
	passesOver(t, cases{
		"another component's prefix": {gates: kubeGates, set: "wardle:KubeCache=bad", want: "for the component wardle"},
		"a variable as the value":    {gates: kubeGates, set: "KubeCache=$ON", want: later},
		"a template as the name":     {gates: kubeGates, set: "{{gate}}=true", want: later},
		"angle brackets":             {gates: kubeGates, set: "KubeCache=<on>", want: later},
		"percent signs":              {gates: kubeGates, set: "KubeCache=%ON%", want: later},
		"at signs":                   {gates: kubeGates, set: "KubeCache=@ON@", want: later},
	})
}

func TestWhatIsNotJudgedIsListedWhereItStands(t *testing.T) {
	c := upgradeCase{gates: kubeGates, groups: []settings.Group{
		flags("kubelet", "KubeCache=bad,KubeQueue=$ON"),
		configFile(kubeadm, "First=true,Second=true"),
	}}
	result := c.check(t)
	want := []Unjudged{
		{File: "pod.yaml", Line: 2, Gates: []string{"KubeQueue"}, Reason: "it is filled in later; render the file first"},
		{File: "config.yaml", Line: 1, Gates: []string{"First", "Second"}, Reason: "these are kubeadm's own gates"},
	}
	if diff := cmp.Diff(want, result.Unjudged); diff != "" {
		t.Error(diff)
	}
	if len(result.Findings) != 1 || result.Findings[0].Gate != "KubeCache" {
		t.Errorf("want the setting beside the placeholder judged, got %+v", result.Findings)
	}
}

func TestADistributionThatIgnoresUnknownNames(t *testing.T) {
	g := configFile(settings.EveryComponent, "KubeGone=true,Wizardry=true")
	g.Lenient = "Sample"
	result := upgradeCase{gates: `{name: KubeGone, specs: [{version: 1.1, stage: Alpha}], removed: 1.4}`, groups: one(g)}.check(t)
	if len(result.Findings) != 1 || !strings.Contains(result.Findings[0].Message, "Sample will ignore") {
		t.Errorf("got %+v", result.Findings)
	}
	if result.Judged != 1 || result.CountUnjudged() != 1 || !strings.Contains(result.Unjudged[0].Reason, "Sample's own") {
		t.Errorf("judged %d, and not %+v", result.Judged, result.Unjudged)
	}
}

func TestASettingForTwoComponentsCountsOnce(t *testing.T) {
	result := upgradeCase{gates: kubeGates, groups: []settings.Group{flags("kubelet", "KubeCache=bad"), flags("kube-proxy", "KubeCache=bad")}}.check(t)
	if result.Judged != 1 || len(result.Findings) != 1 {
		t.Errorf("got %+v", result)
	}
}
