package cli

import (
	"reflect"
	"slices"

	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// pullCode is the code side of a pull request.
type pullCode struct {
	collect.Checkout
	gates gaterules.Input
	// configError is what is wrong with the pull request's own config.
	configError error
}

func (o *prOptions) readCode(p *project, s subject) (code pullCode, err error) {
	if p.repo == nil {
		return code, p.noRepo
	}
	if code.Checkout, err = collect.FindCheckout(p.repo, s.proposal); err != nil {
		return code, err
	}
	if err := p.loadBaseConfig(&code); err != nil {
		return code, err
	}
	gates, err := p.gates(o.gates)
	if err != nil {
		return code, err
	}
	code.gates, err = p.gateLintInput(o.gateLintFlags, gates, code.Tree, code.Change, true, o.pulls.repo)
	return code, err
}

// loadBaseConfig keeps a pull request from switching off its own check.
func (p *project) loadBaseConfig(code *pullCode) error {
	ownFiles := p.repo.Tree(code.Head)
	if code.Tree == "" {
		var err error
		if ownFiles, err = p.files(); err != nil {
			return err
		}
	}
	own, ownErr := p.readConfig(ownFiles)
	var err error
	switch p.config, err = p.readConfig(p.repo.Tree(code.Target)); {
	case err != nil && ownErr != nil:
		return err
	case err != nil: // the repair must be able to pass
		p.say("warning: using the defaults, since the config at the base is broken: %v", err)
		p.config, err = config.Parse(config.FileName, nil, nil)
	case ownErr != nil:
		code.configError = ownErr
	case !reflect.DeepEqual(own, p.config):
		p.say("using %s as it is at the base; changes to it count once they have merged", config.FileName)
	}
	return err
}

// moveToAuthorsLines renumbers findings in a test merge, since GitHub shows annotations on the author's commit.
func (p *project) moveToAuthorsLines(findings []lint.Finding, code pullCode) {
	if code.Author == "" || !slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.File != "" }) {
		return
	}
	if _, err := p.repo.Fetch(code.Author); err != nil {
		return // the lines of the merge are the next best
	}
	for i, f := range findings {
		merged, mergedErr := textfile.ReadFS(p.repo.Tree(code.Tree), f.File)
		authors, err := textfile.ReadFS(p.repo.Tree(code.Author), f.File)
		if mergedErr == nil && err == nil {
			findings[i].Line = lint.MapLine(merged, authors, f.Line)
		}
	}
}
