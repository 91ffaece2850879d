package upgrade

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/settings"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
)

// cases are inputs, by the boundary that each is about.
type cases map[string]upgradeCase

// fires wants one finding of a rule from each case. Its want is part of that finding as it is printed.
func fires(t *testing.T, r rule, table cases) {
	t.Helper()
	for name, c := range table {
		t.Run("fires/"+name, func(t *testing.T) {
			found := c.findings(t, r)
			got := lint.Text(found, false)
			if len(found) != 1 || c.want == "" || !strings.Contains(got, c.want) {
				t.Errorf("want one finding with %q, got:\n%s", c.want, got)
			}
		})
	}
}

func quiet(t *testing.T, r rule, table cases) {
	t.Helper()
	for name, c := range table {
		t.Run("quiet/"+name, func(t *testing.T) {
			if found := c.findings(t, r); len(found) > 0 {
				t.Errorf("want no finding, got:\n%s", lint.Text(found, false))
			}
		})
	}
}

func (c upgradeCase) findings(t *testing.T, r rule) []lint.Finding {
	t.Helper()
	return slices.DeleteFunc(c.check(t).Findings, func(f lint.Finding) bool { return f.Rule != r.Name })
}

const (
	// returningGate was taken out for 1.4 and 1.5.
	returningGate = `{name: Back, specs: [{version: 1.1, stage: Alpha}], absent: [{since: 1.4, until: 1.6}]},`
	// backdatedGate first came in 1.7, with an entry for earlier versions.
	backdatedGate = `{name: Late, specs: [{version: 1.0, stage: GA}], absent: [{until: 1.7}]},`
	// deprecatedGate is deprecated in 1.4, and locked off in 1.6.
	deprecatedGate = `{name: Legacy, specs: [
		{version: 1.1, stage: Beta, default: true},
		{version: 1.4, stage: Deprecated, default: true},
		{version: 1.6, stage: Deprecated, locked: true}]},`
	// fickleGate is locked on in 1.2, and off in 1.5.
	fickleGate = `{name: Fickle, specs: [
		{version: 1.2, stage: GA, default: true, locked: true},
		{version: 1.5, stage: Deprecated, locked: true}]},`
)

func TestGateRemoved(t *testing.T) {
	fires(t, gateRemoved, cases{
		"in the release that removes it":   {gates: removedGate, set: "Gone=true", want: "error: Gone was removed in 1.5"},
		"in a later release":               {gates: removedGate, set: "Gone=true", to: 7, want: "removed in 1.5"},
		"whatever the value":               {gates: removedGate, set: "Gone=false", want: "delete the setting"},
		"emulation does not bring it back": {gates: removedGate, set: "Gone=true", emulated: 4, want: "removed in 1.5"},
		"while it is out for a time":       {gates: returningGate, set: "Back=true", want: "Back was removed in 1.4"},
		"at the last of two settings":      {gates: removedGate, groups: []settings.Group{flags("kubelet", "Gone=true,Gone=false")}, want: "pod.yaml:2:3"},
	})
	quiet(t, gateRemoved, cases{
		"the release before":    {gates: removedGate, set: "Gone=true", to: 4},
		"once it is back":       {gates: returningGate, set: "Back=true", to: 6},
		"before it first came":  {gates: backdatedGate, set: "Late=true"},
		"a gate that never was": {gates: removedGate, set: "Other=true"},
		"not set":               {gates: removedGate},
	})
}

func TestGateLocked(t *testing.T) {
	emulates4 := []settings.Group{emulating(4, flags("kubelet", "Cache=false"))}
	emulates5 := []settings.Group{emulating(5, flags("kubelet", "Cache=false"))}
	fires(t, gateLocked, cases{
		"off where it is locked on":      {gates: cacheGate, set: "Cache=false", want: "error: Cache is locked on from 1.5"},
		"on where it is locked off":      {gates: deprecatedGate, set: "Legacy=true", to: 6, want: "prepare for the feature being off"},
		"in a later release":             {gates: cacheGate, set: "Cache=false", to: 7, want: "locked on from 1.5"},
		"another spelling of false":      {gates: cacheGate, set: "Cache=0", want: "is given 0 will not start"},
		"the emulated version's lock":    {gates: fickleGate, set: "Fickle=false", emulated: 4, want: "locked on from 1.2"},
		"the last value counts":          {gates: cacheGate, set: "Cache=true,Cache=false", want: "is given false"},
		"a program's own emulation wins": {gates: cacheGate, groups: emulates5, emulated: 4, want: "pod.yaml:1:3: error"},
	})
	quiet(t, gateLocked, cases{
		"the locked value":                       {gates: cacheGate, set: "Cache=true"},
		"the release before the lock":            {gates: cacheGate, set: "Cache=false", to: 4},
		"emulating the release before":           {gates: cacheGate, set: "Cache=false", emulated: 4},
		"a program that emulates it":             {gates: cacheGate, groups: emulates4},
		"emulation cannot reach past the binary": {gates: cacheGate, groups: emulates5, to: 4},
		"a later value overrides it":             {gates: cacheGate, set: "Cache=false,Cache=true"},
		"a bad value is left to gate-invalid":    {gates: cacheGate, set: "Cache=no"},
		"a removed gate is left to gate-removed": {gates: removedGate, set: "Gone=false"},
	})
}

func TestGateUnknown(t *testing.T) {
	const newGate = `{name: Fresh, specs: [{version: 1.6, stage: Alpha}]},`
	fires(t, gateUnknown, cases{
		"a slip":                                     {gates: cacheGate, set: "Cahce=true", want: "error: Cahce is not a gate in 1.5"},
		"letter case":                                {gates: cacheGate, set: "cache=true", want: "did you mean Cache?"},
		"near nothing":                               {gates: cacheGate, set: "Wizardry=true", want: "correct it: the nearest name is Cache"},
		"a removed gate is not suggested":            {gates: removedGate, set: "Gona=true", want: "will not start; delete the setting ["},
		"the release before it comes":                {gates: newGate, set: "Fresh=true", want: "it comes in 1.6"},
		"emulating the release before":               {gates: newGate, set: "Fresh=true", to: 6, emulated: 5, want: "Fresh does not exist in 1.5"},
		"in a patch, a later gate may be backported": {gates: newGate, set: "Fresh=true", patch: true, want: "warning: Fresh comes in 1.6, and is in a patch of 1.5 only if it was backported"},
		"no patch helps one that is not emulated":    {gates: newGate, set: "Fresh=true", to: 6, emulated: 5, patch: true, want: "error: Fresh does not exist"},
		"nor a slip":                                 {gates: newGate, set: "Frehs=true", patch: true, want: "error: Frehs is not a gate"},
		"a backdated entry":                          {gates: backdatedGate, set: "Late=true", want: "it comes in 1.7"},
		"a blanket that does not exist":              {gates: cacheGate, set: "AllGA=true", want: "AllGA is not a gate"},
		"a later gap is not its arrival": {
			gates: `{name: Fresh, specs: [{version: 1.6, stage: Alpha}], absent: [{since: 1.7, until: 1.8}]}`,
			set:   "Fresh=true",
			want:  "it comes in 1.6",
		},
	})
	quiet(t, gateUnknown, cases{
		"a known gate":                           {gates: cacheGate, set: "Cache=true"},
		"the release in which it comes":          {gates: newGate, set: "Fresh=true", to: 6},
		"a backdated gate once it has come":      {gates: backdatedGate, set: "Late=true", to: 7, emulated: 5},
		"the blankets":                           {gates: cacheGate, set: "AllAlpha=true,AllBeta=false"},
		"the kube prefix":                        {gates: cacheGate, set: "kube:Cache=true"},
		"a removed gate is left to gate-removed": {gates: removedGate + returningGate, set: "Gone=true,Back=true"},
	})
}

func TestGateInvalid(t *testing.T) {
	fires(t, gateInvalid, cases{
		"yes":                               {gates: alphaGate, set: "Sketch=yes", want: `error: Sketch is set to "yes"`},
		"no value":                          {gates: alphaGate, set: "Sketch", want: "write Sketch=true or Sketch=false"},
		"though a later value overrides it": {gates: alphaGate, set: "Sketch=yes,Sketch=true", want: `"yes"`},
		"on a blanket":                      {set: "AllAlpha=on", want: `AllAlpha is set to "on"`},
	})
	quiet(t, gateInvalid, cases{
		"true and false":       {gates: alphaGate + betaGate, set: "Sketch=true,Preview=false"},
		"Go's other spellings": {gates: alphaGate + betaGate, set: "Sketch=T,Preview=0"},
		"spaces around it":     {gates: alphaGate, set: "Sketch = true"},
		"a placeholder":        {gates: alphaGate, set: "Sketch=${ON}"},
	})
}

// Child is off and needs Sketch, which is off. Heir is on and needs Preview, which is on.
const family = alphaGate + betaGate + `
	{name: Child, dependsOn: [Sketch], specs: [{version: 1.1, stage: Alpha}]},
	{name: Heir, dependsOn: [Preview], specs: [{version: 1.1, stage: GA, default: true}]},`

func TestGateDependency(t *testing.T) {
	const (
		fromSix    = alphaGate + `{name: Child, dependsOn: [{name: Sketch, since: 1.6}], specs: [{version: 1.1, stage: Alpha}]}`
		onCache    = cacheGate + `{name: Child, dependsOn: [Cache], specs: [{version: 1.1, stage: Alpha}]}`
		orphan     = `{name: Child, dependsOn: [Unlisted], specs: [{version: 1.1, stage: Alpha}]}`
		bornBroken = alphaGate + betaGate + `{name: Eager, dependsOn: [Sketch], specs: [{version: 1.1, stage: Beta, default: true}]}`
	)
	kubelet := func(list string) []settings.Group { return []settings.Group{flags("kubelet", list)} }
	fires(t, gateDependency, cases{
		"on while its need is off by default":     {gates: family, set: "Child=true", want: "error: in 1.5, Child is on but needs Sketch"},
		"its need off while it is on by default":  {gates: family, set: "Preview=false", want: "set Preview=true, or Heir=false"},
		"AllAlpha turns it on":                    {gates: family, set: "AllAlpha=true,Sketch=false", want: "Child is on"},
		"AllBeta turns its need off":              {gates: family, set: "AllBeta=false", want: "Heir is on"},
		"at what turns it on":                     {gates: family, groups: kubelet("Sketch=false,Child=true"), want: "pod.yaml:2:3"},
		"else at what turns its need off":         {gates: family, groups: kubelet("Sketch=true,Preview=false"), want: "pod.yaml:2:3"},
		"else at the first setting":               {gates: bornBroken, groups: kubelet("Preview=true,Other=true"), want: "pod.yaml:1:3"},
		"in the release that adds the dependency": {gates: fromSix, set: "Child=true", to: 6, want: "in 1.6"},
		"the dependency is that of the binary":    {gates: fromSix, set: "Child=true", to: 6, emulated: 5, want: "in 1.6"},
		"the default is that of the emulation":    {gates: onCache, set: "Child=true", emulated: 3, want: "needs Cache"},
	})
	quiet(t, gateDependency, cases{
		"both on":                                {gates: family, set: "Child=true,Sketch=true"},
		"both off":                               {gates: family, set: "Heir=false,Preview=false"},
		"AllAlpha turns both on":                 {gates: family, set: "AllAlpha=true"},
		"the release before the dependency":      {gates: fromSix, set: "Child=true"},
		"a placeholder may turn its need on":     {gates: family, set: "Child=true,${MORE}"},
		"a need that the registry lacks":         {gates: orphan, set: "Child=true"},
		"a broken lock is left to gate-locked":   {gates: onCache, set: "Child=true,Cache=false"},
		"a bad value is left to gate-invalid":    {gates: family, set: "Preview=no"},
		"only another component's gates are set": {gates: bornBroken, set: "other:Sketch=false"},
	})
}

func TestGateDependencyAcrossGroups(t *testing.T) {
	const broken = "pod.yaml:1:3: error: in 1.5, Child is on"
	child := flags("kubelet", "Child=true")
	replaced := flags(settings.EveryComponent, "Sketch=true")
	replaced.Alone = true
	fires(t, gateDependency, cases{
		"another program turns its need on":      {gates: family, groups: []settings.Group{child, flags("kube-proxy", "Sketch=true")}, want: broken},
		"another run of the program does":        {gates: family, groups: []settings.Group{child, flags("kubelet", "Sketch=true")}, want: broken},
		"a cluster in another file does":         {gates: family, groups: []settings.Group{child, configFile(settings.EveryComponent, "Sketch=true")}, want: broken},
		"a list that the program's own replaces": {gates: family, groups: []settings.Group{child, replaced}, want: broken},
		"not again for the program's file":       {gates: family, groups: []settings.Group{child, configFile("kubelet", "Preview=true")}, want: broken},
		"its flags overrule its file": {
			gates:  family,
			groups: []settings.Group{flags("kubelet", "Child=true,Sketch=false"), configFile("kubelet", "Sketch=true")},
			want:   broken,
		},
	})
	quiet(t, gateDependency, cases{
		"the program's file turns its need on": {gates: family, groups: []settings.Group{child, configFile("kubelet", "Sketch=true")}},
		"a cluster in the same file does":      {gates: family, groups: []settings.Group{child, flags(settings.EveryComponent, "Sketch=true")}},
	})
}

func TestGateDeprecated(t *testing.T) {
	fires(t, gateDeprecated, cases{
		"in the release that deprecates it": {gates: deprecatedGate, set: "Legacy=false", to: 4, want: "warning: Legacy is deprecated from 1.4"},
		"from before the registry begins": {
			gates: `{name: Old, specs: [{version: 1.1, stage: Deprecated, orEarlier: true}]}`,
			set:   "Old=true",
			want:  "deprecated from 1.1 or earlier",
		},
		"at its default": {gates: deprecatedGate, set: "Legacy=true", want: "plan to do without the setting"},
		"at its locked value, from the first entry": {gates: deprecatedGate, set: "Legacy=false", to: 6, want: "deprecated from 1.4"},
	})
	quiet(t, gateDeprecated, cases{
		"the release before":                   {gates: deprecatedGate, set: "Legacy=false", to: 3},
		"emulating the release before":         {gates: deprecatedGate, set: "Legacy=false", emulated: 3},
		"a broken lock is left to gate-locked": {gates: deprecatedGate, set: "Legacy=true", to: 6},
		"not set":                              {gates: deprecatedGate + alphaGate, set: "Sketch=true"},
	})
}

func TestGateNeedless(t *testing.T) {
	const wavering = `{name: Waver, specs: [
		{version: 1.1, stage: Beta, default: true},
		{version: 1.2, stage: Beta},
		{version: 1.4, stage: Beta, default: true}]}`
	fires(t, gateNeedless, cases{
		"on by default":                       {gates: cacheGate, set: "Cache=true", want: "note: Cache is on by default from 1.4; delete the setting once you are on 1.5"},
		"off by default":                      {gates: alphaGate, set: "Sketch=false", want: "Sketch is off by default from 1.1"},
		"from the last time that it switched": {gates: wavering, set: "Waver=true", want: "from 1.4"},
		"not from a later entry":              {gates: cacheGate, set: "Cache=false", to: 3, want: "off by default from 1.1"},
		"the emulated version's default":      {gates: cacheGate, set: "Cache=false", emulated: 3, want: "off by default from 1.1"},
		"a gate with no versions":             {gates: `{name: Plain, specs: [{stage: Alpha}]}`, set: "Plain=false", want: "from 1.5"},
		"a blanket that agrees":               {gates: betaGate, set: "AllBeta=true,Preview=true", want: "Preview is on"},
		"a blanket of another stage":          {gates: betaGate, set: "AllAlpha=false,Preview=true", want: "Preview is on"},
		"no blanket covers GA":                {gates: cacheGate, set: "AllGA=false,Cache=true", want: "Cache is on"},
	})
	quiet(t, gateNeedless, cases{
		"the other value":                       {gates: betaGate, set: "Preview=false"},
		"the release before it switches":        {gates: cacheGate, set: "Cache=true", to: 3},
		"emulating the release before":          {gates: cacheGate, set: "Cache=true", emulated: 3},
		"it overrules AllAlpha":                 {gates: alphaGate, set: "AllAlpha=true,Sketch=false"},
		"it overrules AllBeta":                  {gates: betaGate, set: "AllBeta=false,Preview=true"},
		"it repeats a blanket, not the default": {gates: alphaGate, set: "AllAlpha=true,Sketch=true"},
		"it overrules the program's file": {
			gates:  betaGate,
			groups: []settings.Group{flags("kubelet", "Preview=true"), configFile("kubelet", "Preview=false")},
		},
	})
}

func TestAFindingMarksTheNameAndTakesTheConfigsSeverity(t *testing.T) {
	found := settings.New(nil)
	if err := found.Text("kubelet.yaml", []byte("kind: KubeletConfiguration\nfeatureGates:\n  Gone: true\n")); err != nil {
		t.Fatal(err)
	}
	result := Check(Input{
		Registry:         parseGates(t, removedGate),
		To:               gatetest.V(5),
		Groups:           found.Groups,
		IsKubernetesGate: func(string) bool { return true },
		Severities:       lint.Severities{"gate-removed": "note"},
	})
	got := lint.Text(result.Findings, false)
	if !strings.HasPrefix(got, "kubelet.yaml:3:3: note: Gone") || !strings.HasSuffix(got, "| Gone: true\n      | ^~~~\n") {
		t.Errorf("want a note that marks Gone, got:\n%s", got)
	}
}

func TestABrokenDependencyIsAboutTheGateThatIsOn(t *testing.T) {
	found := upgradeCase{gates: family, set: "Preview=false"}.findings(t, gateDependency)
	if len(found) != 1 || found[0].Gate != "Heir" {
		t.Errorf("want one finding about Heir, got %+v", found)
	}
}

func TestTheFindingsOfAllProgramsAreInOneOrder(t *testing.T) {
	c := upgradeCase{gates: removedGate, groups: []settings.Group{flags("kube-proxy", "Gone=true"), configFile("kubelet", "Gone=true")}}
	found := c.findings(t, gateRemoved)
	if len(found) != 2 || found[0].File != "config.yaml" {
		t.Errorf("want config.yaml before pod.yaml, got %+v", found)
	}
}
