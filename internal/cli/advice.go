package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gatelog/gatelog/internal/checkout"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gatestep"
	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/output"
	"github.com/gatelog/gatelog/internal/prcheck"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/carry"
	"github.com/gatelog/gatelog/internal/release/compat"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/upgrade"
	"github.com/gatelog/gatelog/internal/versions"

	"github.com/gatelog/gatelog/internal/gates/export"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/gates/history"
	"github.com/gatelog/gatelog/internal/github"
)

// remedies say which flag mends a fault. The packages that find the faults know no flags.
var remedies = []struct {
	fault  error
	advice string
}{
	{checkout.ErrNoFolder, "give -C the repository's folder"},
	{checkout.ErrNoRepository, "run gatelog inside one, or pass -C DIR"},
	{hosting.ErrNoRemote, "pass --repo OWNER/NAME, or read pull requests with --prs FILE or --source commits"},

	{project.ErrNoComponents, "add them to .gatelog.yaml; where there is none yet, `gatelog init` proposes them"},
	{project.ErrWhichComponent, "pass --component NAME, or name one of its tags"},
	{versions.ErrOtherPrefixes, "set tags.prefix to one of them, or components, which `gatelog init` proposes, or name a tag in the range"},
	{versions.ErrNoNext, "name it with --release"},
	{versions.ErrNoReleases, "run `git fetch --tags`, or name the first with --release"},

	{github.ErrNoSuchPull, "check the number, --repo and GITHUB_TOKEN, or that the file of --prs holds it"},
	{github.ErrMoved, "check --repo and GITHUB_API_URL"},
	{github.ErrNoRepository, "check --repo, GITHUB_TOKEN and GITHUB_API_URL"},
	{github.ErrUnreachable, "check the network, any proxy and GITHUB_API_URL"},
	{github.ErrNotCached, "run once without --offline"},
	{github.ErrLongWait, "run again then, which resumes where this stopped, or raise --max-wait"},
	{github.ErrNoToken, "set GITHUB_TOKEN, or use --prs FILE or --source commits"},
	{github.ErrPublished, "pass --force to change its text"},

	{pulls.ErrIncomplete, "run again to fetch only those, or pass --allow-incomplete to go on without them"},
	{pulls.ErrUnconfirmed, "if these are not issues, check --repo or --prs"},

	{gosource.ErrTooLarge, "use --path to read only the folders with gates"},
	{gates.ErrNotRead, "if so, describe their form under gates.declarations in .gatelog.yaml"},
	{gates.ErrNotFolder, "give --path the folder that holds it"},
	{gates.ErrUnversioned, "--at changes nothing, so use --ref TAG, or `gatelog gates history`"},
	{gates.ErrNotCovered, "make one that does with `gatelog gates history`, and pass it with --registry FILE"},
	{gates.ErrByVersion, "use version tags, or pass --release"},
	{gatestep.ErrWhichGate, "if they are in different folders, name one with --path DIR"},
	{gatestep.ErrWhichList, "name a gate of that list with --beside GATE"},
	{history.ErrNoGates, "check --path"},
	{history.ErrNotHistory, "--merge takes what `gatelog gates history` wrote"},
	{export.ErrOwnTable, "`gatelog gates lint --fix` keeps that in step, by the rule stale-table; to have gatelog's table instead, delete it"},
	{export.ErrNoFolder, "name their folder with --output"},
	{upgrade.ErrBackwards, "check the order of --from, --to and --emulated-version"},
	{upgrade.ErrNoFrom, "pass --from VERSION"},
	{upgrade.ErrUnversioned, "make a registry with `gatelog gates history`, and pass it with --registry FILE"},

	{maps.ErrNoRelease, "pass --release"},
	{maps.ErrNoFolder, "say where the edits go with --maps DIR"},
	{release.ErrNoVersion, "tag it, or pass --release"},
	{release.ErrNoAddress, "pass --repo OWNER/NAME"},
	{release.ErrUntagged, "run `git fetch --tags`; if it was never released, delete that section or give FROM..TO"},
	{output.ErrChangelog, "`gatelog changelog --write` puts a release among the others, and --replace lets its --output overwrite them"},
	{output.ErrEdited, "`gatelog changelog --write` keeps the edits, and --replace lets its --output overwrite them"},
	{output.ErrOtherKind, "check --format, or name another file"},
	{release.ErrWouldOverwrite, "--write adds the releases that it lacks, and --replace lets --output overwrite it"},
	{merge.ErrNoStamp, "pass --replace to overwrite it"},
	{merge.ErrLacking, "give it again, or pass --replace to write the section without it"},
	{release.ErrNeedsGitHub, "drop --source commits, and set GITHUB_TOKEN"},
	{release.ErrNoBlocks, "read the pull requests from GitHub, or pass --notes-from titles"},
	{release.ErrGoMod, "pass --dependencies=false to go without"},
	{carry.ErrNoSection, "only a section from --write can be imported; if it is another release's, name that with --release"},
	{compat.ErrNoClone, "run it inside a clone, or pass --repo-path DIR"},
	{compat.ErrNoRange, "run `git fetch --tags`, or pass --start-rev and --end-rev"},

	{prcheck.ErrWhichPull, "pass its number, or --body FILE for one that is not open yet"},
	{prcheck.ErrWorkingTree, "pass --ref for other code"},
	{prcheck.ErrNoCode, "check it out, and pass --ref HEAD"},
	{prcheck.ErrNoBase, "pass --base REF"},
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
	if revert, ok := errors.AsType[pulls.StrayRevertError](err); ok {
		message += fmt.Sprintf("; if its note should go, run `gatelog notes edit %d --drop`", revert.PR)
	}
	if blocked, ok := errors.AsType[gatestep.BlockedError](err); ok && blocked.IsBy("missing-kep") {
		message += "\nA new gate takes its link from --link URL"
	}
	if batch, ok := errors.AsType[pulls.SilentBatchError](err); ok {
		message += fmt.Sprintf("; write theirs with `gatelog notes edit %d`", batch.PR)
	}
	if tooNew, ok := errors.AsType[upgrade.TooNewError](err); ok {
		message += fmt.Sprintf("; pass --add-registry %[1]s=versioned_feature_list.yaml, with that file from "+
			"https://raw.githubusercontent.com/kubernetes/kubernetes/v%[1]s.0/test/compatibility_lifecycle/reference/versioned_feature_list.yaml", tooNew.Version)
	}
	return message
}
