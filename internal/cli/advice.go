package cli

import (
	"errors"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/github"
)

// remedies say which flag mends a fault. The packages that find the faults know no flags.
var remedies = []struct {
	fault  error
	advice string
}{
	{git.ErrNoRepository, "run gatelog inside one, or pass -C DIR"},

	{github.ErrNoSuchPull, "check its number, --repo and GITHUB_TOKEN"},
	{github.ErrMoved, "check --repo and GITHUB_API_URL"},
	{github.ErrNoRepository, "check --repo, GITHUB_TOKEN and GITHUB_API_URL"},
	{github.ErrNotCached, "run once without --offline"},
	{github.ErrLongWait, "run again then, which resumes where this stopped, or raise --max-wait"},
	{github.ErrNoToken, "set GITHUB_TOKEN, or use --prs FILE or --source commits"},
	{github.ErrPublished, "pass --force to change its text"},

	{gosource.ErrTooLarge, "use --path to read only the folders with gates"},
}

// explain returns an error's message, followed by what to do about it.
func explain(err error) string {
	message := err.Error()
	hasList := strings.Contains(message, "\n")
	for _, remedy := range remedies {
		switch {
		case !errors.Is(err, remedy.fault):
		case hasList:
			message += "\n" + strings.ToUpper(remedy.advice[:1]) + remedy.advice[1:]
		default:
			message += "; " + remedy.advice
		}
	}
	return message
}
