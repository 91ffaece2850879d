package gosource

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// VendoredConflicts returns the declarations of vendored packages that give a gate of
// the survey's set other entries. Only packages that the tree's own code leads to count.
func (s *Survey) VendoredConflicts() ([]decl.Declaration, error) {
	l := s.loader
	own := s.set.Registry()
	theirs, err := l.ReadPackages(l.fsys, s.vendoredGateDirs())
	conflicts := slices.DeleteFunc(theirs.Declarations, func(d decl.Declaration) bool {
		gate, isShared := own.Lookup(d.Name)
		return !isShared || d.Pattern != "" || slices.Equal(gate.Specs, d.Specs)
	})
	if len(conflicts) == 0 {
		return nil, err
	}
	imported := s.importedDirs()
	return slices.DeleteFunc(conflicts, func(d decl.Declaration) bool { return !imported[path.Dir(d.File)] }), err
}

// vendoredGateDirs takes the packages from the lists in vendor folders at or above the gates, since a search of vendor/ is slow.
func (s *Survey) vendoredGateDirs() []string {
	var lists []string
	for _, d := range s.set.Declarations {
		lists = append(lists, vendorDirs(path.Dir(d.File), "modules.txt")...)
	}
	var dirs []string
	for _, list := range sortedUnique(lists) {
		text, _ := textfile.ReadFS(s.loader.fsys, list) // most trees have none
		for line := range strings.Lines(string(text)) {
			if !strings.HasPrefix(line, "#") && strings.Contains(path.Base(line), "feature") {
				dirs = append(dirs, path.Join(path.Dir(list), strings.TrimSpace(line)))
			}
		}
	}
	return dirs
}

// importedDirs returns the folders of the vendored packages that the tree's own code imports, however indirectly.
func (s *Survey) importedDirs() map[string]bool {
	imported := map[string]bool{}
	seen := map[string]bool{}
	var visit func(importer string, targets []string)
	visit = func(importer string, targets []string) {
		for _, target := range targets {
			if seen[target] {
				continue
			}
			seen[target] = true
			if dir, ok := s.loader.locate(importer, target); ok && IsVendored(dir) {
				imported[dir] = true
				visit(dir, s.importsOf(dir))
			}
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(s.imports)) {
		if !sampleOrTool.MatchString(dir) {
			visit(dir, s.imports[dir])
		}
	}
	return imported
}

func (s *Survey) importsOf(dir string) []string {
	entries, _ := fs.ReadDir(s.loader.fsys, dir) // what cannot be read leads nowhere
	var targets []string
	for _, entry := range entries {
		if !IsSourceName(entry.Name()) {
			continue
		}
		text, _ := textfile.ReadFS(s.loader.fsys, path.Join(dir, entry.Name()))
		header, _ := parser.ParseFile(token.NewFileSet(), "", string(text), parser.ImportsOnly)
		for _, spec := range header.Imports {
			targets = append(targets, ImportPath(spec))
		}
	}
	return targets
}
