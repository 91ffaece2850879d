package upgrade

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/settings"
)

// Limits are what Kubernetes adds to the rules of component-base. The zero value has none.
type Limits struct {
	// Reach is how many minor versions back a component can emulate.
	Reach int
	// Emulation is the first version with --emulated-version and the "kube:" prefix, and the oldest that can be emulated.
	Emulation featuregates.Version
	// MinCompatibility is the first version with --min-compatibility-version.
	MinCompatibility featuregates.Version
}

// KubernetesLimits returns those of Kubernetes' components.
func KubernetesLimits() Limits {
	return Limits{Reach: 3, Emulation: featuregates.MajorMinor(1, 31), MinCompatibility: featuregates.MajorMinor(1, 35)}
}

// oldestFor returns the oldest version that is in reach of a binary.
func (l Limits) oldestFor(binary featuregates.Version) featuregates.Version {
	return later(binary.AddMinor(-l.Reach), l.Emulation)
}

// floor returns the oldest version that the new one can emulate, or stay compatible with.
func (c *catalog) floor() featuregates.Version {
	if c.Limits.Reach == 0 {
		return featuregates.Version{}
	}
	return c.Limits.oldestFor(c.To)
}

func later(a, b featuregates.Version) featuregates.Version {
	return slices.MaxFunc([]featuregates.Version{a, b}, featuregates.Version.Compare)
}

func clamp(v, lowest, highest featuregates.Version) featuregates.Version {
	return slices.MinFunc([]featuregates.Version{later(v, lowest), highest}, featuregates.Version.Compare)
}

// runsOnNodes reports whether a program is one of the two components that know nothing of emulation.
func (c *catalog) runsOnNodes(program string) bool {
	return c.ofKubernetes && (program == "kubelet" || program == "kube-proxy")
}

// behaviour is the two versions that decide which of a gate's entries is in force.
type behaviour struct{ emulated, compatible featuregates.Version }

func (c *catalog) plainBehaviour() behaviour {
	return behaviour{emulated: c.To, compatible: c.To.AddMinor(-1)}
}

// behaviourOf takes a version that would be refused as the nearest that would not, so that the gates are still judged.
func (c *catalog) behaviourOf(program string, flags []settings.Setting) behaviour {
	b := c.plainBehaviour()
	if c.runsOnNodes(program) {
		return b
	}
	flags = slices.Concat(c.Given.Versions, flags)
	if emulated := versionIn(flags, settings.EmulatedVersion); !emulated.IsZero() {
		b.emulated = clamp(emulated, c.floor(), c.To)
		b.compatible = clamp(b.emulated.AddMinor(-1), c.floor(), b.emulated)
	}
	if compatible := versionIn(flags, settings.MinCompatibilityVersion); !compatible.IsZero() {
		b.compatible = clamp(compatible, c.floor(), b.emulated)
	}
	return b
}

// versionIn returns the last value of a flag, or zero if it has none that is a version.
func versionIn(flags []settings.Setting, name string) featuregates.Version {
	flag, _ := find(flags, name)
	parsed, _ := featuregates.ParseVersion(flag.Value)
	return parsed
}

// specOf returns the entry that the new version has in force.
func (c *catalog) specOf(gate featuregates.Gate, b behaviour) (featuregates.Spec, bool) {
	return gate.Compatible(c.To, b.emulated, b.compatible)
}

var emulationRefused = rule{
	Rule: lint.Rule{
		Name:     "emulation-refused",
		Severity: lint.Error,
		Summary:  "A component does not take its `--emulated-version` or `--min-compatibility-version`.",
		Doc: "It exits at start-up. Each is a minor version, given once, at most three back and not before 1.31. " +
			"The second came in 1.35, and is no later than the first. The kubelet and kube-proxy have neither.",
	},
	Run: func(p *process, pass *lint.Pass) {
		for i, flag := range p.group.Versions {
			if fault := p.whyRefused(flag, p.group.Versions[:i]); fault != "" {
				f := finding(flag, "--%s=%s stops the component: %s", flag.Gate, flag.Value, fault)
				f.Gate = ""
				pass.Report(f)
			}
		}
	},
}

// whyRefused says what is wrong with a version flag and what to do, or "" if nothing is.
func (p *process) whyRefused(flag settings.Setting, earlier []settings.Setting) string {
	first, highest := p.Limits.Emulation, p.To
	if flag.Gate == settings.MinCompatibilityVersion {
		first, highest = p.Limits.MinCompatibility, p.emulated
	}
	_, isRepeated := find(earlier, flag.Gate)
	parsed, err := version.Parse(flag.Value)
	switch {
	case p.runsOnNodes(p.group.Program):
		return p.group.Program + " has no such flag; delete it"
	case p.To.Before(first):
		return fmt.Sprintf("the flag comes in %s; delete it until then", first)
	case isRepeated:
		return "the flag is given twice; keep one"
	case err != nil || parsed.Patch() != 0:
		return fmt.Sprintf("it takes a minor version, such as %s", highest)
	}
	given := featuregates.MajorMinor(parsed.Major(), parsed.Minor())
	if nearest := clamp(given, p.floor(), highest); nearest != given {
		lowest := cmp.Or(p.floor().String(), "any version up")
		return fmt.Sprintf("in %s it takes %s to %s; set it to %s", p.To, lowest, highest, nearest)
	}
	return ""
}

var gatePrefix = rule{
	Rule: lint.Rule{
		Name:     "gate-prefix",
		Severity: lint.Error,
		Summary:  "A setting has the prefix `kube:` where the component does not take it.",
		Doc: "It exits at start-up. Either all of Kubernetes' gates have the prefix, or none. " +
			"The kubelet and kube-proxy never take it, and nor does any component before 1.31.",
	},
	Run: func(p *process, pass *lint.Pass) {
		judged := slices.DeleteFunc(slices.Clone(p.group.Settings), func(s settings.Setting) bool { return p.whyNotJudged(p.group, s) != "" })
		plain := slices.IndexFunc(judged, func(s settings.Setting) bool { return !s.Prefixed })
		reachesNodes := p.runsOnNodes(p.group.Program) || p.ofKubernetes && p.group.Program == settings.EveryComponent && p.group.File != ""
		for _, s := range judged {
			switch {
			case !s.Prefixed:
			case reachesNodes:
				pass.Report(finding(s, "the kubelet and kube-proxy take no prefix, and will not start with kube:%s; delete the prefix", s.Gate))
			case p.To.Before(p.Limits.Emulation):
				pass.Report(finding(s, "the prefix of kube:%s comes in %s, so the component will not start; delete it", s.Gate, p.Limits.Emulation))
			case plain >= 0:
				pass.Report(finding(s, "kube:%s has a prefix and %s has none, so the component will not start; delete the prefix", s.Gate, judged[plain].Gate))
			}
		}
	},
}
