package cli

import (
	"fmt"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// save writes the files that are stale, or with check only shows how they are.
func (p *project) save(files []textfile.Change, check bool) error {
	var result error
	for _, file := range files {
		name, inside := p.within(file.Path)
		if !inside {
			name = file.Path
		}
		switch {
		case file.Path != "" && !file.Stale():
		case check:
			fmt.Fprint(p.stdout, inert.Log(udiff.Unified(name, name+" (wanted)", string(file.Old), string(file.New))))
			p.say("%s is stale; run the same command without --check", name)
			result = errFindings
		default:
			if err := p.write(outputFlags{file: file.Path}, file.New); err != nil {
				return err
			} else if file.Path != "" {
				p.say("wrote %s", fromHere(file.Path))
			}
		}
	}
	return result
}
