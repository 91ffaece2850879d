package upgrade

import (
	"testing"

	"github.com/gatelog/gatelog/internal/settings"
)

// kubeCache is switched on in 1.4, and locked in 1.5. kubeWaits is on in 1.5, once nothing older must be kept to.
const (
	kubeCache = `{name: KubeCache, specs: [
		{version: 1.1, stage: Alpha},
		{version: 1.4, stage: Beta, default: true},
		{version: 1.5, stage: GA, default: true, locked: true}]},`
	kubeWaits = `{name: KubeWaits, specs: [
		{version: 1.5, stage: Beta},
		{version: 1.5, stage: Beta, default: true, minCompatibilityVersion: 1.5}]},`
)

func TestEmulationRefused(t *testing.T) {
	server := flags("kube-apiserver", "")
	given := func(flag, value string) []settings.Group { return one(withVersion(flag, value, server)) }
	fires(t, emulationRefused, cases{
		"four versions back":             {gates: kubeCache, groups: one(emulating(4, server)), to: 8, want: "pod.yaml:10:3: error: --emulated-version=1.4 stops the component: in 1.8 it takes 1.5 to 1.8; set it to 1.5"},
		"before emulation came":          {gates: kubeCache, groups: one(emulating(2, server)), want: "takes 1.3 to 1.5"},
		"past the new version":           {gates: kubeCache, groups: one(emulating(6, server)), want: "set it to 1.5"},
		"a version with no such flag":    {gates: kubeCache, groups: one(emulating(2, server)), to: 2, want: "the flag comes in 1.3"},
		"a patch":                        {gates: kubeCache, groups: given(settings.EmulatedVersion, "1.4.2"), want: "a minor version"},
		"twice":                          {gates: kubeCache, groups: one(emulating(4, emulating(4, server))), want: "given twice"},
		"the kubelet":                    {gates: kubeCache, groups: one(emulating(4, flags("kubelet", ""))), want: "kubelet has no such flag"},
		"kube-proxy":                     {gates: kubeCache, groups: one(emulating(4, flags("kube-proxy", ""))), want: "kube-proxy has no such flag"},
		"told to gatelog, only once":     {gates: kubeCache, groups: one(flags("kube-scheduler", "KubeCache=true")), emulated: 2, want: "takes 1.3"},
		"compatible with a later one":    {gates: kubeCache, emulated: 4, compatible: 5, want: "--min-compatibility-version=1.5 stops the component: in 1.5 it takes 1.3 to 1.4"},
		"compatible with too old a one":  {gates: kubeCache, groups: given(settings.MinCompatibilityVersion, "1.2"), want: "set it to 1.3"},
		"compatible before that came in": {gates: kubeCache, compatible: 3, to: 4, want: "the flag comes in 1.5"},
	})
	quiet(t, emulationRefused, cases{
		"three versions back":             {gates: kubeCache, groups: one(emulating(5, server)), to: 8},
		"the version that emulation came": {gates: kubeCache, groups: one(emulating(3, server))},
		"the new version":                 {gates: kubeCache, emulated: 5, compatible: 5},
		"a patch of zero":                 {gates: kubeCache, groups: given(settings.EmulatedVersion, "1.4.0")},
		"told to gatelog, with a kubelet": {gates: kubeCache, groups: one(flags("kubelet", "KubeCache=true")), emulated: 4},
		"a project's own program":         {gates: cacheGate, groups: one(emulating(1, flags("server", "Cache=true"))), to: 8},
	})
}

func TestOnlyTheControlPlaneEmulates(t *testing.T) {
	const off = "KubeCache=false"
	emulates := emulating(4, flags("kube-apiserver", ""))
	inPod := flags("kube-apiserver", off)
	inPod.FromConfig = true
	part := func(g settings.Group) settings.Group {
		g.IsPart = true
		return g
	}
	fires(t, gateLocked, cases{
		"the version is in another file": {gates: kubeCache, groups: []settings.Group{configFile("kube-apiserver", off), emulates}, want: "config.yaml:1:3"},
		"a later part may not be used":   {gates: kubeCache, groups: []settings.Group{part(flags("kubelet", off)), part(flags("kubelet", "KubeCache=true"))}, want: "locked on"},
		"no program is named":            {gates: kubeCache, groups: one(guessed(flags("", off))), emulated: 4, want: "locked on"},
		"the kubelet":                    {gates: kubeCache, groups: one(configFile("kubelet", off)), emulated: 4, want: "locked on from 1.5"},
		"kube-proxy":                     {gates: kubeCache, groups: one(configFile("kube-proxy", off)), emulated: 4, want: "locked on from 1.5"},
		"every component":                {gates: kubeCache, groups: one(configFile(settings.EveryComponent, off)), emulated: 4, want: "locked on from 1.5"},
	})
	quiet(t, gateLocked, cases{
		"the scheduler":    {gates: kubeCache, groups: one(flags("kube-scheduler", off)), emulated: 4},
		"the command line": {gates: kubeCache, set: off, emulated: 4},
		"its flags hold the version, and a list beside them the gates": {
			gates:  kubeCache,
			groups: []settings.Group{inPod, emulates},
		},
		"one part of a file holds the version, and another the gates": {gates: kubeCache, groups: []settings.Group{part(flags("kube-apiserver", off)), part(emulates)}},
	})
	everywhere := one(configFile(settings.EveryComponent, "KubeCache=true"))
	quiet(t, gateNeedless, cases{"only the control plane needs it": {gates: kubeCache, groups: everywhere, emulated: 3}})
	fires(t, gateNeedless, cases{"nothing needs it": {gates: kubeCache, groups: everywhere, emulated: 4, want: "on by default from 1.4"}})
}

func TestTheMinimumCompatibilityVersionDecidesADefault(t *testing.T) {
	listsDefaults(t, cases{
		"by default it holds an entry back": {gates: kubeWaits},
		"raised, it does not":               {gates: kubeWaits, compatible: 5, want: "KubeWaits in 1.5: Beta, on by default"},
	})
}

func TestGatePrefix(t *testing.T) {
	const gates = kubeCache + kubeWaits
	fires(t, gatePrefix, cases{
		"mixed":           {gates: gates, groups: one(flags("kube-apiserver", "KubeWaits=true,kube:KubeCache=true")), want: "pod.yaml:2:3: error: kube:KubeCache has a prefix and KubeWaits has none"},
		"the kubelet":     {gates: gates, groups: one(flags("kubelet", "kube:KubeCache=true")), want: "take no prefix"},
		"every component": {gates: gates, groups: one(flags(settings.EveryComponent, "kube:KubeCache=true")), want: "take no prefix"},
		"before it came":  {gates: gates, set: "kube:KubeCache=true", to: 2, want: "comes in 1.3"},
	})
	quiet(t, gatePrefix, cases{
		"on all":                     {gates: gates, groups: one(flags("kube-apiserver", "kube:KubeWaits=true,kube:KubeCache=true"))},
		"an empty one is none":       {gates: gates, set: ":KubeWaits=true,KubeCache=true"},
		"beside another component's": {gates: gates, set: "wardle:Sketch=true,kube:KubeCache=true"},
		"in two programs":            {gates: gates, groups: []settings.Group{flags("kube-apiserver", "kube:KubeCache=true"), flags("kube-scheduler", "KubeCache=true")}},
	})
}
