package cli

import (
	"fmt"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// save writes the files that are stale. One with no path goes to standard output.
func (a *app) save(p *project.Project, files ...textfile.Change) error {
	var onDisk []textfile.Change
	for _, file := range files {
		if file.Path != "" {
			onDisk = append(onDisk, file)
			continue
		}
		if _, err := a.stdout.Write(file.New); err != nil {
			return err
		}
	}
	return p.Save(onDisk...)
}

// checkFresh shows how each stale file differs, and returns errFindings if there is one.
func (a *app) checkFresh(p *project.Project, files []textfile.Change) error {
	if err := p.CheckPresent(files...); err != nil {
		return err
	}
	var result error
	for _, file := range files {
		if !file.Stale() {
			continue
		}
		name, inside := p.Within(file.Path)
		if !inside {
			name = file.Path
		}
		fmt.Fprint(a.stdout, inert.Log(udiff.Unified(name, name+" (wanted)", string(file.Old), string(file.New))))
		a.infof("%s is stale; run the same command without --check", name)
		result = errFindings
	}
	return result
}
