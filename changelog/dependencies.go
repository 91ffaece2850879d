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
		switch d := (Dependency{Module: path, From: old[path], To: current[path]}); {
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

func requirements(gomod []byte) (map[string]string, error) {
	// Parse refuses directives newer than itself, and ParseLax skips replace.
	// So ParseLax reads the file, and replacements are taken from its syntax.
	file, err := modfile.ParseLax("go.mod", gomod, func(_, version string) (string, error) { return version, nil })
	if err != nil {
		return nil, err
	}
	replaced := replacements(file.Syntax)
	versions := map[string]string{}
	for _, require := range file.Require {
		effective, ok := replaced[require.Mod]
		if !ok {
			effective, ok = replaced[module.Version{Path: require.Mod.Path}]
		}
		if !ok {
			effective = require.Mod
		}
		if effective.Version == "" {
			continue
		}
		version := effective.Version
		if hash, err := module.PseudoVersionRev(version); err == nil && module.IsPseudoVersion(version) {
			version = hash[:min(7, len(hash))]
		}
		if effective.Path != require.Mod.Path {
			version = effective.Path + " " + version
		}
		versions[require.Mod.Path] = version
	}
	return versions, nil
}

func replacements(syntax *modfile.FileSyntax) map[module.Version]module.Version {
	replaced := map[module.Version]module.Version{}
	add := func(tokens []string) {
		side := func(words []string) module.Version {
			words = append(slices.Clip(words), "", "")
			return module.Version{Path: words[0], Version: words[1]}
		}
		if arrow := slices.Index(tokens, "=>"); arrow > 1 && tokens[0] == "replace" {
			replaced[side(tokens[1:arrow])] = side(tokens[arrow+1:])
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
