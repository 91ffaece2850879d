package kep

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// KEP is what a kep.yaml says about gates.
type KEP struct {
	// Dir is its folder, from "keps/" on.
	Dir string
	// Number is that of the folder, or else the file's own. Either may be cited.
	Number, declaredNumber int
	Gates                  []string
	Milestones             map[featuregates.Stage]featuregates.Version
	// Broken is set if the file could not be read. The KEP still exists.
	Broken bool
}

// Index is a tree of KEPs.
type Index struct{ KEPs []KEP }

// Load reads every kep.yaml in fsys, which messages call name. A file that
// cannot be read is a warning.
func Load(name string, fsys fs.FS) (index Index, warnings []error, err error) {
	err = fs.WalkDir(fsys, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.Name() != "kep.yaml" || strings.HasSuffix(path.Dir(file), "template") && numberInPath(file) == 0:
			return nil
		}
		dir := "/" + path.Dir(file)
		if _, below, ok := strings.Cut(dir, "/keps/"); ok {
			dir = below
		}
		k := KEP{Dir: path.Join("keps", dir), Number: numberInPath(dir)}
		if err := k.read(path.Join(name, file), fsys, file); err != nil {
			k.Broken, warnings = true, append(warnings, err)
		}
		index.KEPs = append(index.KEPs, k)
		return nil
	})
	if err != nil {
		return index, nil, textfile.FolderError(name, err)
	} else if index.KEPs == nil {
		return index, nil, fmt.Errorf("%s holds no kep.yaml; give a checkout of kubernetes/enhancements, or a keps folder", name)
	}
	return index, warnings, nil
}

// read takes every scalar as text, since real files put anything anywhere.
func (k *KEP) read(name string, fsys fs.FS, file string) error {
	text, err := textfile.ReadFS(fsys, file)
	if err != nil {
		return err
	}
	documents, err := yamlfile.Documents(name, text)
	if err != nil {
		return err
	} else if len(documents) == 0 || documents[0].Kind != yaml.MappingNode {
		return fmt.Errorf("%s:1: the file must be keys and values", name)
	}
	root := documents[0]
	k.declaredNumber, _ = strconv.Atoi(yamlfile.Field(root, "kep-number").Value) // often a placeholder
	if k.Number == 0 {
		k.Number = k.declaredNumber
	}
	gates := yamlfile.Field(root, "feature-gates")
	for _, gate := range append(yamlfile.Items(gates), gates) {
		if gate.Kind == yaml.MappingNode {
			gate = yamlfile.Field(gate, "name")
		}
		if gate.Tag != "!!null" {
			k.Gates = append(k.Gates, strings.Fields(strings.ReplaceAll(gate.Value, ",", " "))...)
		}
	}
	k.Milestones = map[featuregates.Stage]featuregates.Version{}
	for key, value := range yamlfile.Pairs(yamlfile.Field(root, "milestone")) {
		var stage featuregates.Stage
		if version, err := featuregates.ParseVersion(value.Value); err == nil && stage.UnmarshalText([]byte(key.Value)) == nil {
			k.Milestones[stage] = version
		}
	}
	return nil
}

// Find returns the KEPs that a link may mean.
func (x Index) Find(link Link) []KEP {
	if exact := x.filter(func(k KEP) bool { return strings.HasPrefix(link.Path+"/", k.Dir+"/") }); exact != nil || link.Number == 0 {
		return exact
	}
	return x.filter(func(k KEP) bool { return k.Number == link.Number || k.declaredNumber == link.Number })
}

// Listing returns the KEPs that list a gate.
func (x Index) Listing(gate string) []KEP {
	return x.filter(func(k KEP) bool { return slices.Contains(k.Gates, gate) })
}

// BySIG reports whether the KEPs are filed as those of Kubernetes are.
func (x Index) BySIG() bool {
	return x.filter(func(k KEP) bool { return strings.Contains(k.Dir, "/sig-") }) != nil
}

func (x Index) filter(keep func(KEP) bool) []KEP {
	var kept []KEP
	for _, k := range x.KEPs {
		if keep(k) {
			kept = append(kept, k)
		}
	}
	return kept
}
