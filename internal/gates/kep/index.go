package kep

import (
	"errors"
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
	// Number is the one in the folder's name, or else the file's kep-number.
	Number int
	// declaredNumber is the file's kep-number. A link may cite either number.
	declaredNumber int
	Title          string
	Gates          []string
	Milestones     map[featuregates.Stage]featuregates.Version
	// Broken is set if the file could not be read. The KEP still exists.
	Broken bool
}

// Index is a tree of KEPs.
type Index struct{ KEPs []KEP }

// Load reads every kep.yaml in fsys, which messages call name. A file that
// cannot be read is a warning.
func Load(name string, fsys fs.FS) (index Index, warnings []error, err error) {
	err = textfile.Walk(fsys, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, textfile.ErrBrokenLink):
			warnings = append(warnings, textfile.FolderError(name, err))
			return nil
		case err != nil:
			return err
		case entry.IsDir() && path.Base(file) == ".git":
			return fs.SkipDir
		case path.Base(file) != "kep.yaml" || isTemplate(file):
			return nil
		}
		dir := dirBelowKEPs(file)
		proposal := KEP{Dir: path.Join("keps", dir), Number: numberInPath(dir)}
		if err := proposal.read(path.Join(name, file), fsys, file); err != nil {
			proposal.Broken = true
			warnings = append(warnings, err)
		}
		index.KEPs = append(index.KEPs, proposal)
		return nil
	})
	if err != nil {
		return index, nil, textfile.FolderError(name, err)
	}
	if index.KEPs == nil {
		return index, nil, fmt.Errorf("%s holds no kep.yaml; give a checkout of kubernetes/enhancements, or a keps folder", name)
	}
	return index, warnings, nil
}

// isTemplate reports whether a file lies in a folder such as "NNNN-kep-template".
// A folder with a number holds a real KEP about templates.
func isTemplate(file string) bool {
	return strings.HasSuffix(path.Dir(file), "template") && numberInPath(file) == 0
}

// dirBelowKEPs returns the part of a file's folder after "keps/". If there is
// no such part, the tree is itself the keps folder, and the whole folder counts.
func dirBelowKEPs(file string) string {
	dir := "/" + path.Dir(file)
	if _, below, ok := strings.Cut(dir, "/keps/"); ok {
		return below
	}
	return dir
}

// read fills in the KEP from a file, which messages call name. It takes every
// scalar as text, because real files often hold values of the wrong type.
func (k *KEP) read(name string, fsys fs.FS, file string) error {
	text, err := textfile.ReadFS(fsys, file)
	if err != nil {
		return err
	}
	documents, err := yamlfile.Documents(name, text)
	if err != nil {
		return err
	}
	if len(documents) == 0 || documents[0].Kind != yaml.MappingNode {
		return fmt.Errorf("%s:1: the file must be keys and values", name)
	}
	root := documents[0]
	// The error is dropped because the number is often a placeholder such as NNNN.
	k.declaredNumber, _ = strconv.Atoi(yamlfile.Field(root, "kep-number").Value)
	if k.Number == 0 {
		k.Number = k.declaredNumber
	}
	k.Title = strings.TrimSpace(yamlfile.Field(root, "title").Value)
	k.Gates = gateNames(yamlfile.Field(root, "feature-gates"))
	k.Milestones = milestones(yamlfile.Field(root, "milestone"))
	return nil
}

// gateNames reads a list of gates, or a single one. Each is a mapping with a
// name, or text that holds one or more names.
func gateNames(node *yaml.Node) []string {
	var names []string
	for _, gate := range append(yamlfile.Items(node), node) {
		if gate.Kind == yaml.MappingNode {
			gate = yamlfile.Field(gate, "name")
		}
		if gate.Tag != "!!null" {
			names = append(names, strings.Fields(strings.ReplaceAll(gate.Value, ",", " "))...)
		}
	}
	return names
}

// milestones reads pairs such as "alpha: v1.30", and skips any other.
func milestones(node *yaml.Node) map[featuregates.Stage]featuregates.Version {
	versions := map[featuregates.Stage]featuregates.Version{}
	for key, value := range yamlfile.Pairs(node) {
		var stage featuregates.Stage
		if err := stage.UnmarshalText([]byte(key.Value)); err != nil {
			continue
		}
		if version, err := featuregates.ParseVersion(value.Value); err == nil {
			versions[stage] = version
		}
	}
	return versions
}

// Find returns the KEPs that a link may mean.
func (x Index) Find(link Link) []KEP {
	byPath := x.filter(func(k KEP) bool { return strings.HasPrefix(link.Path+"/", k.Dir+"/") })
	if byPath != nil || link.Number == 0 {
		return byPath
	}
	return x.filter(func(k KEP) bool { return k.Number == link.Number || k.declaredNumber == link.Number })
}

// Listing returns the KEPs that list a gate.
func (x Index) Listing(gate string) []KEP {
	return x.filter(func(k KEP) bool { return slices.Contains(k.Gates, gate) })
}

// BySIG reports whether the KEPs are filed in "sig-" folders, as those of Kubernetes are.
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
