package scaffold

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/learn"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

const (
	configTemplate = "init-config.yaml.tmpl"
	// formFile is where a learned template goes.
	formFile = ".gatelog/changelog.md.tmpl"
)

// learnForm adds the form of the project's changelog to the facts, and returns the file of its template, if it needs one.
// Init does its other work even if it can learn nothing.
func learnForm(ctx context.Context, p *project.Project, tree fs.FS, o pulls.Options, known facts) (facts, []File, error) {
	hasConfig := findFile(tree, configTemplate, config.FileName).Exists
	if hasConfig && p.Config.Changelog.Template != "" {
		return known, nil, nil
	}
	learned, trial, err := withForm(ctx, p, tree, o, known)
	switch {
	case ctx.Err() != nil:
		return known, nil, ctx.Err()
	case errors.Is(err, learn.ErrNoChangelog), hasConfig && (err != nil || learned.Form.Template == ""):
		return known, nil, nil
	case err != nil:
		p.Log.Infof("%v; releases get gatelog's built-in layout, and no template is written", err)
		return known, nil, nil
	case hasConfig:
		p.Log.Infof("the layout of %s can be learned, but that takes a new config; move %s aside, and run init again", learned.Form.Source, config.FileName)
		return known, nil, nil
	}
	p.Log.Infof("learned the layout of %s: %s", learned.Form.Source, trial)
	if learned.Form.Template == "" {
		return learned, nil, nil
	}
	file := findFile(tree, "", formFile)
	file.text = learned.Form.Template
	return learned, []File{file}, nil
}

// withForm also says how well the form fits.
func withForm(ctx context.Context, p *project.Project, tree fs.FS, o pulls.Options, known facts) (facts, learn.Trial, error) {
	draft, err := configured(p, known)
	if err != nil {
		return known, learn.Trial{}, err
	}
	form, err := learn.Learn(ctx, draft, learn.Request{Files: tree, Pulls: o, HasGates: known.Gates > 0})
	if err != nil {
		return known, learn.Trial{}, err
	}
	learned := known.with(form)
	draft, err = configured(p, learned)
	if err != nil {
		return known, learn.Trial{}, err
	}
	template, err := textfile.ReadFS(tree, formFile)
	if errors.Is(err, fs.ErrNotExist) {
		template, err = []byte(form.Template), nil
	}
	if err != nil {
		return known, learn.Trial{}, err
	}
	trial, err := form.Try(ctx, draft, o, string(textfile.LF(template)))
	if err != nil {
		return known, learn.Trial{}, err
	}
	return learned, trial, nil
}

// with lets what the changelog shows overrule what was guessed from recent commits.
func (f facts) with(form *learn.Form) facts {
	f.Form, f.FormFile = form, formFile
	if form.From != f.Notes.From {
		f.Notes.From, f.Notes.why = form.From, "they have the texts of "+form.Source
	}
	if form.TagPrefix != "" {
		f.Tags.Prefix = form.TagPrefix
		f.Tags.Unplaced = slices.DeleteFunc(slices.Clone(f.Tags.Unplaced), func(prefix string) bool { return prefix == form.TagPrefix })
	}
	return f
}

// configured returns the project as it would be with the config that some facts give.
func configured(p *project.Project, known facts) (*project.Project, error) {
	text, err := fill(configTemplate, known)
	if err != nil {
		return nil, err
	}
	c, err := config.Parse(config.FileName, text, p.RuleNames)
	if err != nil {
		return nil, err
	}
	draft := p.Quiet()
	draft.Component = ""
	return draft, draft.Configure(c)
}
