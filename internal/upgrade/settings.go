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

// isTemplate reports whether a tool fills in part of the setting later.
func (s Setting) isTemplate() bool { return strings.ContainsAny(s.Gate+s.Value, "${}<>%@") }

// Group is the settings that one program starts with.
type Group struct {
	// Program is a name such as "kubelet", or empty if nothing tells.
	Program  string
	Settings []Setting
	// Emulated is the version that it is told to emulate, if any.
	Emulated featuregates.Version
	// FromConfig tells a configuration file from flags.
	FromConfig bool
}

// Names that stand in for a program's.
const (
	// everyComponent is for settings that go to all of Kubernetes' components.
	everyComponent = "every component"
	kubeadm        = "kubeadm"
)

var componentName = regexp.MustCompile(`(?i)^(?:\d+-)?(kubelet|kube[-_]?(?:api[-_]?server|api|controller[-_]?manager|scheduler|proxy))` +
	`(?:$|[._:@]|-(?:amd64|arm64|arm|ppc64le|s390x|arg|args|extra-args)\b|(?:extra)?config(?:uration)?$)`)

// component returns the Kubernetes component that a word names: a path, an
// image, a variable or a key. It is empty for any other word.
func component(word string) string {
	match := componentName.FindStringSubmatch(word[strings.LastIndexAny(word, `/\`)+1:])
	if match == nil {
		return ""
	}
	name := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(match[1]))
	return map[string]string{
		"kubelet": "kubelet", "kubeapi": "kube-apiserver", "kubeapiserver": "kube-apiserver",
		"kubecontrollermanager": "kube-controller-manager", "kubescheduler": "kube-scheduler", "kubeproxy": "kube-proxy",
	}[name]
}

func (g Group) isKubernetes() bool {
	return g.Program == everyComponent || component(g.Program) == g.Program && g.Program != ""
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
		name = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(name), "kube:"), ":")
		if name != "" {
			settings = append(settings, Setting{Gate: name, Value: strings.TrimSpace(value)})
		}
	}
	return settings
}

// emulatedVersion reads "1.31" or "kube=1.31,other=2.0". It is zero if Kubernetes is given none.
func emulatedVersion(value string) featuregates.Version {
	for item := range strings.SplitSeq(value, ",") {
		if version, err := featuregates.ParseVersion(strings.TrimPrefix(strings.TrimSpace(item), "kube=")); err == nil {
			return version
		}
	}
	return featuregates.Version{}
}
