// Package upgrade works out what a new version does to the gates that a cluster sets.
package upgrade

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
)

// Place is where something is written. File is empty for the command line.
type Place struct {
	File         string
	Line, Column int
	Source       string
}

// Setting is one gate given one value.
type Setting struct {
	Gate, Value string
	Place
}

func (s Setting) on() (on, valid bool) {
	on, err := strconv.ParseBool(s.Value)
	return on, err == nil
}

// isTemplate reports whether part of the setting is a placeholder, such as ${GATE}, that a tool fills in later.
func (s Setting) isTemplate() bool { return strings.ContainsAny(s.Gate+s.Value, "${}<>%@") }

// Group is the settings that one program starts with.
type Group struct {
	// Program is a name such as "kubelet", or empty if nothing tells.
	Program  string
	Settings []Setting
	// Emulated is the version that it is told to emulate, if any.
	Emulated featuregates.Version
	// FromConfig is set if the settings come from a configuration file, and not from flags.
	FromConfig bool
}

// Names that stand in for a program's.
const (
	// everyComponent is for settings that go to all of Kubernetes' components.
	everyComponent = "every component"
	kubeadm        = "kubeadm"
)

// componentName matches a word such as "kubelet.service", "10-kubelet.conf",
// "KUBE_API_ARGS", "kube-proxy:v1.30.0" or "kubeletExtraConfig". Its group is the component.
var componentName = regexp.MustCompile(`(?i)^(?:\d+-)?` +
	`(kubelet|kube[-_]?(?:api[-_]?server|api|controller[-_]?manager|scheduler|proxy))` +
	`(?:$|[._:@]|-(?:amd64|arm64|arm|ppc64le|s390x|arg|args|extra-args)\b|(?:extra)?config(?:uration)?$)`)

// component returns the Kubernetes component that a word names: a path, an
// image, a variable or a key. It is empty for any other word.
func component(text string) string {
	base := text[strings.LastIndexAny(text, `/\`)+1:]
	match := componentName.FindStringSubmatch(base)
	if match == nil {
		return ""
	}
	switch strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(match[1])) {
	case "kubelet":
		return "kubelet"
	case "kubeapi", "kubeapiserver":
		return "kube-apiserver"
	case "kubecontrollermanager":
		return "kube-controller-manager"
	case "kubescheduler":
		return "kube-scheduler"
	case "kubeproxy":
		return "kube-proxy"
	}
	return ""
}

func (g Group) isKubernetes() bool {
	isComponent := g.Program != "" && component(g.Program) == g.Program
	return isComponent || g.Program == everyComponent
}

// FromFlags reads values of --feature-gates given to gatelog itself.
func FromFlags(values []string) Group {
	g := Group{Program: everyComponent}
	for _, value := range values {
		g.Settings = append(g.Settings, splitList(value)...)
	}
	return g
}

// splitList reads "A=true,kube:B=false" as component-base does.
func splitList(list string) []Setting {
	var settings []Setting
	for item := range strings.SplitSeq(list, ",") {
		name, value, _ := strings.Cut(item, "=")
		// "kube:A" and ":A" both mean Kubernetes' own gate A.
		name = strings.TrimPrefix(strings.TrimSpace(name), "kube:")
		name = strings.TrimPrefix(name, ":")
		if name != "" {
			settings = append(settings, Setting{Gate: name, Value: strings.TrimSpace(value)})
		}
	}
	return settings
}

// emulatedVersion reads "1.31" or "kube=1.31,other=2.0". It is zero if Kubernetes is given none.
func emulatedVersion(value string) featuregates.Version {
	for item := range strings.SplitSeq(value, ",") {
		text := strings.TrimPrefix(strings.TrimSpace(item), "kube=")
		if version, err := featuregates.ParseVersion(text); err == nil {
			return version
		}
	}
	return featuregates.Version{}
}
