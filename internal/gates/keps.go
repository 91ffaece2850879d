package gates

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/project"
)

// FindKEPs reads the folders of KEPs that the user named, or else the one that the config names in a tree.
func FindKEPs(p *project.Project, dirs []string, tree fs.FS) ([]kep.Index, error) {
	configured := p.Config.Gates.KEPs
	if dirs == nil && configured != "" && tree != nil {
		dirs = []string{configured}
	}
	var indexes []kep.Index
	for _, dir := range dirs {
		if dir != configured {
			p.Folder.WarnIfSparse(p.Log, dir)
		}
		index, err := LoadKEPs(p, dir, kepFolder(dir, configured, tree))
		if err != nil {
			return nil, err
		}
		indexes = append(indexes, index)
	}
	return indexes, nil
}

// kepFolder looks in the tree for the config's folder, and for any that is not on disk.
func kepFolder(dir, configured string, tree fs.FS) fs.FS {
	_, notOnDisk := os.Stat(dir)
	if tree == nil || notOnDisk == nil && dir != configured {
		return os.DirFS(dir)
	}
	folder, err := fs.Sub(tree, filepath.ToSlash(filepath.Clean(dir)))
	if err != nil {
		return os.DirFS(dir) // it is no path in the tree, and the user knows it by this name
	}
	return folder
}

// LoadKEPs reads a folder of KEPs, which messages call dir, and warns of each that it cannot read.
func LoadKEPs(p *project.Project, dir string, folder fs.FS) (kep.Index, error) {
	index, warnings, err := kep.Load(dir, folder)
	for _, warning := range warnings {
		p.Log.Warn(warning)
	}
	return index, err
}
