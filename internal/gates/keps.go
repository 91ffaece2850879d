package gates

import (
	"io/fs"

	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/project"
)

// LoadKEPs reads a folder of KEPs, which messages call dir, and warns of each that it cannot read.
func LoadKEPs(p *project.Project, dir string, folder fs.FS) (kep.Index, error) {
	index, warnings, err := kep.Load(dir, folder)
	for _, warning := range warnings {
		p.Log.Warn(warning)
	}
	return index, err
}
