package changelog

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/module"
)

// Dependencies are the changes to a module's requirements, each list sorted.
type Dependencies struct {
	Added   []Dependency `json:"added"`
	Changed []Dependency `json:"changed"`
	Removed []Dependency `json:"removed"`
}

// Dependency is one module. From is empty if it is new, and To if it is gone.
type Dependency struct {
	Module string `json:"module"`
	From   string `json:"from,omitempty"`
	To     string `json:"to,omitempty"`
	// URL shows the change, if links were asked for and the module is on GitHub.
	URL string `json:"url,omitempty"`
}

// ModuleFiles are the files that say what a module is built with. Either may be empty.
type ModuleFiles struct {
	GoMod []byte
	// GoWork is that of a workspace, whose replacements win over the module's own. It
	// counts only if it uses Dir, which is the module's folder as seen from the workspace's.
	GoWork []byte
	Dir    string
}

// DependencyOptions say what [DiffModules] adds to the versions of modules.
type DependencyOptions struct {
	// Links sets the URL of each module on GitHub.
	Links bool
	// GoVersion lists the go and toolchain lines first, as modules of those names.
	GoVersion bool
}

// DiffModules compares the effective versions in two go.mod files, either of
// which may be empty. Modules that are replaced by a folder are left out.
func DiffModules(before, after ModuleFiles, o DependencyOptions) (Dependencies, error) {
	old, err := before.read()
	if err != nil {
		return Dependencies{}, err
	}
	current, err := after.read()
	if err != nil {
		return Dependencies{}, err
	}
	var changes Dependencies
	if o.GoVersion {
		changes.add(Dependency{Module: "go", From: old.goVersion, To: current.goVersion})
		changes.add(Dependency{Module: "toolchain", From: old.toolchain, To: current.toolchain})
	}
	all := maps.Clone(old.modules)
	maps.Copy(all, current.modules)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		from, to := old.modules[path], current.modules[path]
		d := Dependency{Module: path, From: describe(path, from), To: describe(path, to)}
		if o.Links {
			d.URL = changeURL(from, to)
		}
		changes.add(d)
	}
	return changes, nil
}

func (c *Dependencies) add(d Dependency) {
	switch {
	case d.From == d.To:
	case d.From == "":
		c.Added = append(c.Added, d)
	case d.To == "":
		c.Removed = append(c.Removed, d)
	default:
		c.Changed = append(c.Changed, d)
	}
}

// describe returns the version that is built for a required path, and the path of a fork. It is empty for the zero module.
func describe(required string, built module.Version) string {
	if built.Path == required || built.Path == "" {
		return shortVersion(built.Version)
	}
	return built.Path + " " + shortVersion(built.Version)
}

// changeURL returns the page on GitHub that compares two versions, or that shows the only one, or "".
func changeURL(from, to module.Version) string {
	oldRepository, oldRef := onGitHub(from)
	repository, ref := onGitHub(to)
	switch {
	case repository != "" && repository == oldRepository:
		return repository + "/compare/" + oldRef + "..." + ref
	case repository != "":
		return repository + "/tree/" + ref
	case oldRepository != "" && to.Path == "":
		return oldRepository + "/tree/" + oldRef
	}
	return ""
}

// onGitHub returns a module's repository and its tag or commit there, if its path says so.
func onGitHub(m module.Version) (repository, ref string) {
	path, _, _ := module.SplitPathVersion(m.Path)
	steps := strings.Split(path, "/")
	if steps[0] != "github.com" || len(steps) < 3 {
		return "", ""
	}
	repository = "https://" + strings.Join(steps[:3], "/")
	if module.IsPseudoVersion(m.Version) {
		return repository, shortVersion(m.Version)
	}
	// The tag of a module in a folder starts with that folder.
	return repository, strings.Join(append(steps[3:], strings.TrimSuffix(m.Version, "+incompatible")), "/")
}
