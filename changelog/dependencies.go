package changelog

import (
	"maps"
	"slices"

	"golang.org/x/mod/modfile"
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
}

// DiffDependencies compares the effective versions in two go.mod files, either
// of which may be empty. Modules that are replaced by a folder are left out.
func DiffDependencies(before, after []byte) (Dependencies, error) {
	old, err := requirements(before)
	if err != nil {
		return Dependencies{}, err
	}
	current, err := requirements(after)
	if err != nil {
		return Dependencies{}, err
	}
	all := maps.Clone(old)
	maps.Copy(all, current)
	var changes Dependencies
	for _, path := range slices.Sorted(maps.Keys(all)) {
		d := Dependency{Module: path, From: old[path], To: current[path]}
		switch {
		case d.From == "":
			changes.Added = append(changes.Added, d)
		case d.To == "":
			changes.Removed = append(changes.Removed, d)
		case d.From != d.To:
			changes.Changed = append(changes.Changed, d)
		}
	}
	return changes, nil
}

// requirements returns, by module path, the version to show for each module that a go.mod file requires.
func requirements(gomod []byte) (map[string]string, error) {
	// modfile.Parse refuses directives that are newer than it is, so ParseLax reads the file.
	// ParseLax skips replace directives, so those are taken from the syntax tree.
	keepVersion := func(_, version string) (string, error) { return version, nil }
	file, err := modfile.ParseLax("go.mod", gomod, keepVersion)
	if err != nil {
		return nil, err
	}
	replaced := replacements(file.Syntax)
	versions := map[string]string{}
	for _, require := range file.Require {
		effective := effectiveModule(require.Mod, replaced)
		if effective.Version == "" {
			continue // it is replaced by a folder
		}
		version := shortVersion(effective.Version)
		if effective.Path != require.Mod.Path {
			version = effective.Path + " " + version
		}
		versions[require.Mod.Path] = version
	}
	return versions, nil
}

// effectiveModule returns the module that a build uses for a required one.
// A replacement of one version wins over a replacement of all versions.
func effectiveModule(required module.Version, replaced map[module.Version]module.Version) module.Version {
	if replacement, ok := replaced[required]; ok {
		return replacement
	}
	if replacement, ok := replaced[module.Version{Path: required.Path}]; ok {
		return replacement
	}
	return required
}

// shortVersion reduces a pseudo-version to the start of its commit ID.
func shortVersion(version string) string {
	commit, err := module.PseudoVersionRev(version)
	if err != nil || !module.IsPseudoVersion(version) {
		return version
	}
	return commit[:min(7, len(commit))]
}

// replacements maps the left side of each "replace OLD => NEW" to its right side.
func replacements(syntax *modfile.FileSyntax) map[module.Version]module.Version {
	replaced := map[module.Version]module.Version{}
	add := func(tokens []string) {
		if arrow := slices.Index(tokens, "=>"); arrow > 1 && tokens[0] == "replace" {
			replaced[parseModule(tokens[1:arrow])] = parseModule(tokens[arrow+1:])
		}
	}
	for _, statement := range syntax.Stmt {
		switch statement := statement.(type) {
		case *modfile.Line:
			add(statement.Token)
		case *modfile.LineBlock:
			for _, line := range statement.Line {
				add(slices.Concat(statement.Token, line.Token))
			}
		}
	}
	return replaced
}

// parseModule reads one side of a replace directive: a path, and perhaps a version.
func parseModule(tokens []string) module.Version {
	switch len(tokens) {
	case 0:
		return module.Version{}
	case 1:
		return module.Version{Path: tokens[0]}
	}
	return module.Version{Path: tokens[0], Version: tokens[1]}
}
