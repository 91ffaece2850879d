package cli

import (
	"fmt"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatelog/gatelog/internal/checkout"
	"github.com/gatelog/gatelog/internal/output"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// save writes the files that are stale. One with no path goes to standard output.
func (a *app) save(p *project.Project, files ...textfile.Change) error {
	if err := a.protect(files...); err != nil {
		return err
	}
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
	return p.Folder.Save(p.Log, onDisk...)
}

// protect looks at the files that results are about to replace.
func (a *app) protect(files ...textfile.Change) error {
	files = slices.DeleteFunc(slices.Clone(files), func(c textfile.Change) bool { return !overwrites(c) })
	for _, file := range files {
		if err := a.refusalOf(file); err != nil {
			return err
		}
	}
	for _, file := range files {
		copied, err := output.KeepCopy(a.ctx, file)
		if err != nil {
			return err
		}
		if copied != "" {
			a.infof("git does not have what %s held, so that is kept in %s", checkout.FromHere(file.Path), copied)
		}
	}
	return nil
}

// overwrites reports whether a result would replace a file that holds something else.
func overwrites(c textfile.Change) bool { return c.Replaces && c.Old != nil && c.Stale() }

// refusalOf returns why a result may not replace its file, or nil if it may.
func (a *app) refusalOf(file textfile.Change) error {
	if a.replace || !overwrites(file) {
		return nil
	}
	return output.Check(file)
}

// checkFresh shows how each stale file differs, and returns errFindings if there is one.
func (a *app) checkFresh(p *project.Project, files []textfile.Change) error {
	if err := p.Folder.CheckPresent(files...); err != nil {
		return err
	}
	var result error
	for _, file := range files {
		if !file.Stale() {
			continue
		}
		name := p.Folder.NameOf(file.Path)
		fmt.Fprint(a.stdout, inert.Log(udiff.Unified(name, name+" (wanted)", string(file.Old), string(file.New))))
		result = errFindings
		if refusal := a.refusalOf(file); refusal != nil {
			a.infof("%s differs, and cannot simply be written again: %s", name, explain(refusal))
			continue
		}
		a.infof("%s is stale; run the same command without --check", name)
	}
	return result
}
