// Package fold rewrites the Go code that asks about a gate whose value will not change again.
//
// It makes one small rewrite at a time in each function, as an edit of the text, and then parses
// the file anew. So each rewrite is easy to check by itself, and the comments and
// the layout that none of them touches stay as they are. It knows no types, and
// stops wherever those would be needed to be sure.
package fold

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/text/textedit"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Gate is a gate and its lasting value.
type Gate struct {
	Name string
	On   bool
	// IsRemoved also takes it out of lists and maps.
	IsRemoved bool
	// HasNamesake is set if another gate has its name, which a string may then stand for.
	HasNamesake bool
	// Finder finds the references to this gate alone.
	Finder *gosource.Finder
}

// File is a Go file to fold.
type File struct {
	Name string
	Text []byte
	// Saved is its text before the gate's declaration was deleted. Imports that only that needed go too.
	Saved  []byte
	IsTest bool
}

// Result is a folded file.
type Result struct {
	Text []byte
	// Left is where folding could go no further.
	Left []Leftover
	// Dropped are the unexported names that the file uses less often than before.
	Dropped []string
}

// job is what stays the same from one rewrite of a file to the next.
type job struct {
	File
	gate Gate
	// active holds the indexes of the top-level declarations that name the gate. No other is rewritten.
	active []int
	// askers are the functions with which the file reads the gate, as it writes them.
	askers []string
	// oddImports are those whose packages are not named as their paths suggest.
	oddImports []string
}

// rewrite returns the edits that simplify a node, or nil.
type rewrite func(*tree, ast.Node) []textedit.Edit

// rewrites are tried in order. Dead code goes before braces do, since its names could be in the way.
func rewrites() []rewrite {
	return []rewrite{
		(*tree).simplifyCondition,
		(*tree).followLocal,
		(*tree).foldIf,
		(*tree).foldSwitch,
		(*tree).foldFor,
		(*tree).dropUnreachable,
		(*tree).dropUnusedLabel,
		(*tree).dropBlanks,
		(*tree).blankUnusedLocal,
		(*tree).dropEmptied,
		(*tree).unwrapSwitch,
		(*tree).unwrapBlock,
	}
}

// Fold returns a file as it is with the gate's lasting value in place of each read.
func Fold(file File, gate Gate) (Result, error) {
	j := &job{File: file, gate: gate}
	result, err := j.run()
	if err != nil {
		return Result{}, fmt.Errorf("%s cannot be folded (%w); edit it by hand, and run again", file.Name, err)
	}
	return result, nil
}

func (j *job) run() (Result, error) {
	saved, err := j.parse(textfile.LF(j.Saved))
	if err != nil {
		return Result{}, err
	}
	t, err := j.parse(textfile.LF(j.Text))
	if err != nil {
		return Result{}, err
	}
	// Nobody would keep an edit of a generated file.
	if !ast.IsGenerated(t.syntax) {
		t, err = t.foldAll(saved)
	}
	if err != nil {
		return Result{}, err
	}
	text, err := textedit.Tidy(j.Name, j.Text, t.unmarked())
	if err != nil {
		return Result{}, err
	}
	final, err := j.parse(text)
	if err != nil {
		return Result{}, err
	}
	return Result{Text: text, Left: t.leftMarks(final), Dropped: saved.namesDroppedIn(final)}, nil
}

func (t *tree) foldAll(saved *tree) (*tree, error) {
	var err error
	for edits := t.markReferences(); edits != nil; edits = t.nextRewrites() {
		t, err = t.parse(textedit.Apply(t.text, edits...))
		if err != nil {
			return nil, err
		}
	}
	return t.parse(textedit.Apply(t.text, t.dropImports(saved)...))
}

// nextRewrites takes one step in each top-level declaration. Those share no names that a rewrite follows, so one parse serves them all.
func (t *tree) nextRewrites() []textedit.Edit {
	var edits []textedit.Edit
	for _, i := range t.active {
		edits = append(edits, t.nextRewriteIn(t.syntax.Decls[i])...)
	}
	return edits
}

func (t *tree) nextRewriteIn(declaration ast.Decl) []textedit.Edit {
	nodes := slices.Collect(ast.Preorder(declaration))
	for _, rewrite := range rewrites() {
		for _, node := range nodes {
			if edits := rewrite(t, node); edits != nil {
				return edits
			}
		}
	}
	return nil
}
