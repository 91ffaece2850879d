package gosource

import (
	"bytes"
	"go/scanner"
	"go/token"
	"maps"
	"path"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// useFinder finds the gates that Go files refer to outside their declarations.
type useFinder struct {
	used map[string]bool
	// wanted has each identifier and quoted name that refers to a gate not yet known to be used.
	wanted map[string][]referent
	// declared has, by file, the offsets at which a gate's key, its constant or a map of dependencies starts, and where that ends.
	declared map[string]map[int]int
}

// referent is the gate that a word refers to.
type referent struct {
	gate string
	// dir is the folder of the package that has the constant. It is "." if the word means the gate in any file.
	dir string
}

func newUseFinder(set decl.Set) *useFinder {
	u := &useFinder{used: map[string]bool{}, wanted: map[string][]referent{}, declared: map[string]map[int]int{}}
	want := func(word, gate, dir string) { u.wanted[word] = append(u.wanted[word], referent{gate: gate, dir: dir}) }
	for _, d := range set.Declarations {
		want(`"`+d.Name+`"`, d.Name, ".")
		if len(d.Constants) == 0 {
			want(d.Name, d.Name, ".")
		}
		u.declare(d.Key)
		for _, constant := range d.Constants {
			want(constant.Name, d.Name, path.Dir(constant.Start.Filename))
			u.declare(constant.Whole)
		}
	}
	for _, edge := range set.Dependencies {
		u.declare(edge.Span)
		u.declare(edge.Key)
	}
	return u
}

func (u *useFinder) declare(span decl.Span) {
	file, start := span.Start.Filename, span.Start.Offset
	if u.declared[file] == nil {
		u.declared[file] = map[int]int{}
	}
	u.declared[file][start] = max(u.declared[file][start], span.End.Offset)
}

// read marks the gates that a file uses.
func (u *useFinder) read(name string, text []byte, imports []string) {
	if !u.mayUseAny(name, text, imports) {
		return
	}
	// Scanning rules out the matches in comments and within longer names.
	file := token.NewFileSet().AddFile(name, -1, len(text))
	var tokens scanner.Scanner
	tokens.Init(file, text, nil, 0)
	starts, declaredUpTo := slices.Sorted(maps.Keys(u.declared[name])), 0
	for pos, kind, word := tokens.Scan(); kind != token.EOF; pos, kind, word = tokens.Scan() {
		offset := file.Offset(pos)
		for ; len(starts) > 0 && starts[0] <= offset; starts = starts[1:] {
			declaredUpTo = max(declaredUpTo, u.declared[name][starts[0]])
		}
		for _, r := range u.wanted[word] {
			if offset >= declaredUpTo && maySee(name, imports, r.dir) {
				u.used[r.gate] = true
			}
		}
	}
	maps.DeleteFunc(u.wanted, func(_ string, referents []referent) bool {
		return !slices.ContainsFunc(referents, func(r referent) bool { return !u.used[r.gate] })
	})
}

// mayUseAny searches a file's raw text, which for a few words is much faster than scanning it.
func (u *useFinder) mayUseAny(name string, text []byte, imports []string) bool {
	const few = 100
	if len(u.wanted) > few {
		return true
	}
	for word, referents := range u.wanted {
		isSeen := slices.ContainsFunc(referents, func(r referent) bool { return maySee(name, imports, r.dir) })
		if isSeen && bytes.Contains(text, []byte(word)) {
			return true
		}
	}
	return false
}

// maySee reports whether a file is in the package in dir, or seems to import it. The same identifier in any other
// file is something else. The root folder has no name to compare imports with, so every file may see it.
func maySee(file string, imports []string, dir string) bool {
	if dir == "." || dir == path.Dir(file) {
		return true
	}
	return slices.ContainsFunc(imports, func(target string) bool { return path.Base(target) == path.Base(dir) })
}
