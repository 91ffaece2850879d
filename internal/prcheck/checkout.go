package prcheck

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions"
)

// Faults that errors wrap.
var (
	ErrNoCode = errors.New("finding the pull request's code")
	ErrNoBase = errors.New("no branch here looks like it")
)

// proposal is what is known of where a pull request's code is. Any field may be empty.
type proposal struct {
	number int
	// headSHA and baseSHA are GitHub's, and mergeCommit is set once it has merged.
	headSHA, baseSHA, mergeCommit string
	baseBranch                    string
	// ref and base are the user's, and overrule the rest.
	ref, base string
	// checkedOut says that HEAD is its code, as it is in a workflow.
	checkedOut bool
}

// checkout is a pull request's code.
type checkout struct {
	versions.Change
	// authors is the author's own last commit, if the tree is a test merge of it.
	authors string
}

// findCheckout fetches what the clone lacks. It never checks anything out.
func findCheckout(repo *git.Repo, p proposal) (checkout, error) {
	head, err := repo.Resolve("HEAD")
	if err != nil {
		return checkout{}, err
	}
	if head == p.baseSHA {
		p.checkedOut = false // the workflow checked out the base instead
	}
	tree, err := p.findTree(repo, head)
	if err != nil {
		return checkout{}, fmt.Errorf("%w: %w", ErrNoCode, err)
	}
	parents, err := repo.RecordedParents(cmp.Or(tree, head))
	if err != nil {
		return checkout{}, err
	}
	isTestMerge := p.checkedOut && len(parents) == 2 && tree != p.headSHA
	isMerged := tree != "" && tree == p.mergeCommit && len(parents) > 0
	if p.base == "" && (isTestMerge || isMerged) {
		// The first parent is the tip of the base, which may be newer than the event says.
		p.baseSHA = parents[0]
	}
	change, err := p.measure(repo, tree)
	if err != nil {
		return checkout{}, fmt.Errorf("finding the pull request's base: %w", err)
	}
	change.Branch = cmp.Or(p.baseBranch, repo.Branch(cmp.Or(p.base, "HEAD")))
	change.AskRemote = repo.IsShallow()
	if isTestMerge && parents[1] == p.headSHA {
		return checkout{Change: change, authors: p.headSHA}, nil
	}
	return checkout{Change: change}, nil
}

// findTree returns the commit that holds the pull request's code, or "" for the working tree.
func (p proposal) findTree(repo *git.Repo, head string) (string, error) {
	switch {
	case p.ref != "":
		return repo.Resolve(p.ref)
	case p.mergeCommit != "":
		return repo.Fetch(p.mergeCommit)
	case p.checkedOut:
		return head, nil
	case p.headSHA == "":
		return "", nil
	}
	if commit, err := repo.Fetch(p.headSHA); err == nil {
		return commit, nil
	}
	return repo.FetchPull(p.number)
}

// measure finds the target, and deepens a shallow clone until the two meet.
func (p proposal) measure(repo *git.Repo, tree string) (versions.Change, error) {
	target, err := p.findTarget(repo)
	if err != nil {
		return versions.Change{}, err
	}
	change, err := versions.NewChange(repo, tree, target)
	const week = 7 * 24 * time.Hour
	for _, more := range []time.Duration{week, 12 * week, 250 * week} {
		if err == nil || !repo.IsShallow() {
			break
		}
		if err := repo.Deepen(more, target, change.Head); err != nil {
			return change, fmt.Errorf("%w; %s", err, git.ShallowAdvice)
		}
		change, err = versions.NewChange(repo, tree, target)
	}
	return change, err
}

func (p proposal) findTarget(repo *git.Repo) (string, error) {
	if p.base != "" {
		return repo.Resolve(p.base)
	}
	if p.baseSHA != "" {
		return repo.Fetch(p.baseSHA)
	}
	branches := append([]string{"HEAD"}, git.Trunks()...)
	if p.baseBranch != "" {
		branches = []string{p.baseBranch}
	}
	for _, prefix := range []string{"refs/remotes/" + repo.Remote() + "/", "refs/heads/"} {
		for _, branch := range branches {
			if commit, err := repo.Resolve(prefix + branch); err == nil {
				return commit, nil
			}
		}
	}
	return "", ErrNoBase
}

// moveToAuthorsLines renumbers findings in a test merge, since GitHub shows annotations on the author's commit.
func moveToAuthorsLines(repo *git.Repo, findings []lint.Finding, c checkout) {
	if c.authors == "" || !slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.File != "" }) {
		return
	}
	if _, err := repo.Fetch(c.authors); err != nil {
		return // the lines of the merge are the next best
	}
	mergedFiles := repo.Tree(c.Tree)
	authorsFiles := repo.Tree(c.authors)
	for i, f := range findings {
		merged, mergedErr := textfile.ReadFS(mergedFiles, f.File)
		authors, authorsErr := textfile.ReadFS(authorsFiles, f.File)
		if mergedErr == nil && authorsErr == nil {
			findings[i].MergedLine = f.Line
			findings[i].Line = lint.MapLine(merged, authors, f.Line)
		}
	}
}
