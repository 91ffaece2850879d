package gatecheck

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/project"
)

// loadKEPs reads the folders that the user named, or else the config's. tree may be nil.
func loadKEPs(p *project.Project, dirs []string, tree fs.FS) ([]kep.Index, error) {
	configured := p.Config.Gates.KEPs
	if dirs == nil && configured != "" && tree != nil {
		dirs = []string{configured}
	}
	var indexes []kep.Index
	for _, dir := range dirs {
		if dir != configured {
			p.WarnIfSparse(dir)
		}
		index, err := gates.LoadKEPs(p, dir, kepFolder(dir, configured, tree))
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
