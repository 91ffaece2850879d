package settings

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Owner is the program that some settings are for.
type Owner struct {
	// Program is a name such as "kubelet", or empty if nothing tells.
	Program string
	// Guessed is set if it only seems to be a component, so that the names of the gates must decide.
	Guessed bool
	// IsVague is set if the name is only a variable, or a word such as "cluster", which may stand for any program.
	IsVague bool
	// HasOwnGates is set for a program that is known not to take Kubernetes' gates.
	HasOwnGates bool
	// Alone is set if the settings are not added to those that a component has of its own.
	Alone bool
	// Lenient names a distribution that has gates of its own among these, and ignores unknown names.
	Lenient string
}

// EveryComponent is the Program of settings that go to all of Kubernetes' components.
const EveryComponent = "every component"

// IsKubernetes reports whether the program is one of Kubernetes' components, or all of them.
func (o Owner) IsKubernetes() bool {
	return o.Program == EveryComponent || o.Program != "" && component(o.Program) == o.Program
}

// IsSurelyKubernetes is IsKubernetes where that is no guess.
func (o Owner) IsSurelyKubernetes() bool { return o.IsKubernetes() && !o.Guessed }

// ownerAt returns whose settings are at a location. A tool's own paths come first, then
// the innermost key that is about something, and then what holds the content.
func (d distributions) ownerAt(at location) Owner {
	if t, program := d.toolAt(at); program != "" {
		owner := Owner{Program: program, Alone: t.Alone}
		if t.Lenient {
			owner.Lenient = t.Name
		}
		return owner
	}
	nearest := ""
	for _, key := range slices.Backward(at.keys) {
		subject := d.subject(key)
		switch certain, likely := d.Subjects[subject], cmp.Or(d.LikelySubjects[subject], d.endsWithSubject(subject)); {
		case certain != "":
			// Another key in between may start a part with gates of its own, such as a sidecar.
			return Owner{Program: certain, Guessed: nearest != ""}
		case likely != "" && nearest == "":
			return Owner{Program: likely, Guessed: true}
		case subject != "":
			nearest = cmp.Or(nearest, key)
		}
	}
	switch {
	case nearest == "":
		return cmp.Or(at.around, Owner{Program: at.kind})
	case at.around.IsKubernetes():
		return Owner{Program: at.around.Program, Guessed: true}
	}
	return Owner{Program: nearest}
}

var (
	// componentName matches a word such as "kubelet.service", "10-kubelet.conf", "KUBE_API_ARGS",
	// "kube-proxy:v1.30.0" or "kubelet-config.json". Its group is the component.
	componentName = regexp.MustCompile(`(?i)^(?:\d+-)?` +
		`(kubelet|kube[-_]?(?:api[-_]?server|api|controller[-_]?manager|scheduler|proxy))` +
		`(?:$|[._:@]|-(?:amd64|arm64|arm|ppc64le|s390x|arg|args|extra-args)\b|-?(?:extra)?config(?:uration)?(?:$|\.))`)
	// patchName matches kubeadm's "target[suffix][+type].extension". Without a type, only a number is taken for a suffix.
	patchName = regexp.MustCompile(`^(kube-apiserver|kube-controller-manager|kube-scheduler|kubelet)` +
		`(?:configuration)?(?:\d*|[^+]*\+(?:strategic|merge|json))\.(?:yaml|json)$`)
)

// component returns the Kubernetes component that a word names: a path, an
// image or a variable. It is empty for any other word.
func component(text string) string {
	base := text[strings.LastIndexAny(text, `/\`)+1:]
	if match := patchName.FindStringSubmatch(base); match != nil {
		return match[1]
	}
	match := componentName.FindStringSubmatch(base)
	if match == nil {
		return ""
	}
	switch plainKey(match[1]) {
	case "kubeapi", "kubeapiserver":
		return "kube-apiserver"
	case "kubecontrollermanager":
		return "kube-controller-manager"
	case "kubescheduler":
		return "kube-scheduler"
	case "kubeproxy":
		return "kube-proxy"
	}
	return "kubelet"
}

// ownerOfFile returns the component that a file or its folder is named after, if any.
func ownerOfFile(name string) Owner {
	folder := path.Dir(filepath.ToSlash(name))
	return Owner{Program: cmp.Or(component(name), component(folder))}
}
