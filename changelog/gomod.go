package changelog

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// build is what a module is built with.
type build struct {
	goVersion, toolchain string
	// modules are by the path that is required, which a fork's is not.
	modules map[string]module.Version
}

func (f ModuleFiles) read() (build, error) {
	mod, err := parseLeniently("go.mod", f.GoMod)
	if err != nil {
		return build{}, err
	}
	work, err := parseLeniently("go.work", f.GoWork)
	if err != nil {
		return build{}, err
	}
	layers := []map[module.Version]module.Version{replacements(mod)}
	isThisModule := func(use []string) bool { return path.Clean(use[0]) == path.Clean(f.Dir) }
	if slices.ContainsFunc(directives(work, "use"), isThisModule) {
		layers = slices.Insert(layers, 0, replacements(work))
	}
	b := build{goVersion: directive(mod, "go"), toolchain: directive(mod, "toolchain"), modules: map[string]module.Version{}}
	for _, require := range mod.Require {
		// One that is replaced by a folder has no version.
		if effective := effectiveModule(require.Mod, layers); effective.Version != "" {
			b.modules[require.Mod.Path] = effective
		}
	}
	return b, nil
}

// parseLeniently reads a file with directives that are newer than gatelog is. It leaves most in the syntax tree only.
func parseLeniently(name string, text []byte) (*modfile.File, error) {
	keepVersion := func(_, version string) (string, error) { return version, nil }
	return modfile.ParseLax(name, text, keepVersion)
}

// effectiveModule returns the module that a build uses for a required one. The first layer that
// replaces it counts. There, a replacement of one version wins over a replacement of all versions.
func effectiveModule(required module.Version, layers []map[module.Version]module.Version) module.Version {
	for _, replaced := range layers {
		if replacement, ok := replaced[required]; ok {
			return replacement
		}
		if replacement, ok := replaced[module.Version{Path: required.Path}]; ok {
			return replacement
		}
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
func replacements(file *modfile.File) map[module.Version]module.Version {
	replaced := map[module.Version]module.Version{}
	for _, words := range directives(file, "replace") {
		if arrow := slices.Index(words, "=>"); arrow > 0 {
			replaced[parseModule(words[:arrow])] = parseModule(words[arrow+1:])
		}
	}
	return replaced
}

// directive returns the first word after a verb, or "".
func directive(file *modfile.File, verb string) string {
	if all := directives(file, verb); len(all) > 0 {
		return all[0][0]
	}
	return ""
}

// directives returns the words after each use of a verb, on a line of its own or in a block.
func directives(file *modfile.File, verb string) [][]string {
	var found [][]string
	add := func(tokens []string) {
		if len(tokens) < 2 || tokens[0] != verb {
			return
		}
		var words []string
		for _, token := range tokens[1:] {
			words = append(words, strings.Trim(token, `"`))
		}
		found = append(found, words)
	}
	for _, statement := range file.Syntax.Stmt {
		switch statement := statement.(type) {
		case *modfile.Line:
			add(statement.Token)
		case *modfile.LineBlock:
			for _, line := range statement.Line {
				add(slices.Concat(statement.Token, line.Token))
			}
		}
	}
	return found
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
