// Package decl describes gates as they are written: where each part
// stands in its file, and what the comments around it say. The linters need
// this detail. Everything else uses the summary that [Set.Registry] returns.
package decl

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
)

// Span is a stretch of one file. Offsets count bytes of the decoded text.
type Span struct{ Start, End token.Position }

// SpanIn returns where some bytes of one line are. It has no offsets.
func SpanIn(file string, line, column, length int) Span {
	start := token.Position{Filename: file, Line: line, Column: column}
	end := start
	end.Column += length
	return Span{Start: start, End: end}
}

// Contains reports whether the byte at offset in file lies in the span.
func (s Span) Contains(file string, offset int) bool {
	return s.Start.Filename == file && s.Start.Offset <= offset && offset < s.End.Offset
}

// IsBlanket reports whether a name is one of component-base's switches for many gates at once.
func IsBlanket(name string) bool { return name == "AllAlpha" || name == "AllBeta" }

// Declaration is one place that gives a gate its entries.
type Declaration struct {
	featuregates.Gate
	// Key is where the gate is named, and Whole reaches from there to the end of its entries.
	Key, Whole Span
	// List is the start of the map or list that holds it; zero for an assignment.
	List token.Position
	// Entries matches Specs one for one.
	Entries []Entry
	// WantsVersions is set in a map of VersionedSpecs.
	WantsVersions bool
	// Constants starts with the constant that the key names, follows any aliases,
	// and ends with the constant that spells out the name.
	Constants []Constant
	// Variable is the X of "var X = MustRegister(...)", which code asks with X.IsEnabled(). Its name is empty if there is none.
	Variable Constant
	Comment  Comment
	// Relisted means that the constant, and so its comment, belongs to code
	// outside what was asked for, such as a vendored package.
	Relisted bool
	// Pattern names the one that read the gate. It is empty for component-base's shapes, and in a registry.
	Pattern string
	// HasMessage is set if the declaration has a field that tells users of its deprecation.
	HasMessage bool
}

// IsInGo is false for a gate in a registry file.
func (d Declaration) IsInGo() bool { return strings.HasSuffix(d.File, ".go") }

// FollowsKubernetes reports whether the policies of component-base and Kubernetes apply to the gate.
func (d Declaration) FollowsKubernetes() bool {
	return d.Pattern == "" && !slices.ContainsFunc(d.Specs, func(s featuregates.Spec) bool { return s.Stage == "" })
}

// Entry is where a spec is written.
type Entry struct {
	Span
	// PatchVersion is set if a version was written with a patch, as in "1.30.0".
	PatchVersion bool
}

// Constant is a Go constant that holds a gate's name.
type Constant struct {
	Name string
	Span
	// Whole includes its value, and Block is the start of the const block around it.
	Whole Span
	Block token.Position
}

// Identifiers returns what Go code calls the gate by.
func (d Declaration) Identifiers() []Constant {
	if d.Variable.Name == "" {
		return d.Constants
	}
	return append(slices.Clone(d.Constants), d.Variable)
}

// Home is where a comment about the gate belongs.
func (d Declaration) Home() Span {
	if len(d.Constants) == 0 || d.Relisted {
		return d.Key
	}
	return d.Constants[0].Span
}

// Dependency is one edge of a dependency map.
type Dependency struct {
	// Needs is empty where a gate is listed with no dependencies.
	Gate, Needs string
	// Foreign is set if either gate's constant is vendored. The vendored code may
	// then register that gate, although this tree does not declare it.
	Foreign bool
	// Key is where Gate is named, and Span where Needs is.
	Key Span
	Span
}

// Problem is a declaration that could not be read.
type Problem struct {
	// Gate is the gate's name, or failing that its identifier, or empty.
	Gate    string
	Message string
	Span
	Comment Comment
	// IsWholeFile is set if nothing in the file could be read, and IsLost if that is because git lacks it.
	IsWholeFile, IsLost bool
}

func (p Problem) Error() string { return fmt.Sprintf("%s: %s", p.Start, p.Message) }

// Set is all that was declared in one tree or registry file.
type Set struct {
	// Declarations are in the order of their files and lines.
	Declarations []Declaration
	Dependencies []Dependency
	Problems     []Problem
	// BrokenLinks are the symbolic links that may lead to more gates, and that cannot be followed.
	BrokenLinks []string
	// TypeDirs are the folders that define the types of maps of gates, which are needed to read them.
	TypeDirs []string
	Releases []featuregates.Version
}

// Primary returns one declaration for each gate, sorted by name. Of several, it
// takes the first that is in the same file as the gate's constant, and adds the
// owners, links, dependencies and comments of the others.
func (s Set) Primary() []Declaration {
	// A declaration is large, so pointers are sorted.
	sorted := make([]*Declaration, len(s.Declarations))
	for i := range sorted {
		sorted[i] = &s.Declarations[i]
	}
	slices.SortStableFunc(sorted, func(a, b *Declaration) int {
		if a.Name != b.Name {
			return strings.Compare(a.Name, b.Name)
		}
		return a.distanceFromConstant() - b.distanceFromConstant()
	})
	primary := slices.Grow([]Declaration(nil), len(sorted))
	for _, d := range sorted {
		if len(primary) == 0 || primary[len(primary)-1].Name != d.Name {
			primary = append(primary, *d)
			continue
		}
		first := &primary[len(primary)-1]
		first.Owners = union(first.Owners, d.Owners)
		first.Links = union(first.Links, d.Links)
		first.Dependencies = union(first.Dependencies, d.Dependencies)
		first.Comment = union(first.Comment, d.Comment)
		first.HasMessage = first.HasMessage || d.HasMessage
	}
	return primary
}

// distanceFromConstant is 1 if another file spells out the gate's name, and otherwise 0.
func (d Declaration) distanceFromConstant() int {
	if len(d.Constants) > 0 && d.Constants[len(d.Constants)-1].Start.Filename != d.File {
		return 1
	}
	return 0
}

// Within returns the part of the set that stands in some files.
func (s Set) Within(has func(file string) bool) Set {
	s.Declarations = slices.DeleteFunc(slices.Clone(s.Declarations), func(d Declaration) bool { return !has(d.File) })
	s.Dependencies = slices.DeleteFunc(slices.Clone(s.Dependencies), func(d Dependency) bool { return !has(d.Key.Start.Filename) })
	s.Problems = slices.DeleteFunc(slices.Clone(s.Problems), func(p Problem) bool { return !has(p.Start.Filename) })
	s.BrokenLinks = slices.DeleteFunc(slices.Clone(s.BrokenLinks), func(link string) bool { return !has(link) })
	return s
}

// Registry returns one gate for each name, sorted.
func (s Set) Registry() featuregates.Registry {
	registry := featuregates.Registry{Releases: s.Releases}
	for _, d := range s.Primary() {
		registry.Gates = append(registry.Gates, d.Gate)
	}
	return registry
}

// union returns first followed by the items of second that it lacks. It never
// writes to the array behind first, which other declarations may share.
func union[T comparable](first, second []T) []T {
	all := slices.Clip(first)
	for _, item := range second {
		if !slices.Contains(all, item) {
			all = append(all, item)
		}
	}
	return all
}
