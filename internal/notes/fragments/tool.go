package fragments

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// tool is what the config of a layout's own tool asks of a fragment. The keys are those of changie and of chloggen.
type tool struct {
	kinds      []toolKind
	components []string
	projects   []toolProject
	// custom are the keys that each fragment has under "custom".
	custom []string
	// audience is one for a fragment to name, if the tool has no default.
	audience         string
	defaultAudiences []string
}

type toolKind struct {
	// key is what a fragment has, and label what people call it.
	key, label string
	// versionStep is "major", "minor", "patch" or "none", if the tool moves the version by kinds.
	versionStep string
	needsNoText bool
}

type toolProject struct{ key, label, folder string }

func toolIn(root *yaml.Node) tool {
	text := func(node *yaml.Node, key string) string { return yamlfile.Field(node, key).Value }
	t := tool{components: values(yamlfile.Field(root, "components"))}
	for _, kind := range yamlfile.Items(yamlfile.Field(root, "kinds")) {
		label := text(kind, "label")
		t.kinds = append(t.kinds, toolKind{key: cmp.Or(text(kind, "key"), label), label: label, versionStep: text(kind, "auto"), needsNoText: text(kind, "skipBody") == "true"})
	}
	for _, project := range yamlfile.Items(yamlfile.Field(root, "projects")) {
		t.projects = append(t.projects, toolProject{key: text(project, "key"), label: text(project, "label"), folder: path.Dir(text(project, "changelog"))})
	}
	for _, choice := range yamlfile.Items(yamlfile.Field(root, "custom")) {
		t.custom = append(t.custom, text(choice, "key"))
	}
	t.defaultAudiences = values(yamlfile.Field(root, "default_change_logs"))
	if t.defaultAudiences == nil {
		for name := range yamlfile.Pairs(yamlfile.Field(root, "change_logs")) {
			t.audience = name.Value
		}
	}
	return t
}

// kind returns the zero kind for one that the tool does not list.
func (t tool) kind(written string) toolKind {
	isNamed := func(k toolKind) bool { return strings.EqualFold(k.key, written) || strings.EqualFold(k.label, written) }
	if at := slices.IndexFunc(t.kinds, isNamed); at >= 0 {
		return t.kinds[at]
	}
	return toolKind{}
}

// projectOf returns the key of the project that is a component, or "".
func (t tool) projectOf(component config.Selection) string {
	for _, p := range t.projects {
		names := []string{strings.ToLower(p.key), strings.ToLower(p.label)}
		if component.Name != "" && (slices.Contains(names, strings.ToLower(component.Name)) || p.folder == component.Folder) {
			return p.key
		}
	}
	return ""
}
