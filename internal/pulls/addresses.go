package pulls

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

// companyGitHub matches a repository's address on a server that is named as GitHub Enterprise
// is. On any other server, the clone is more likely a mirror of github.com.
var companyGitHub = regexp.MustCompile(`^https://[^/]*\b(?:github|ghe)\b[^/]*/`)

// addAddresses gives an address to the pull requests that came without one.
// Those that were saved before the repository moved from github.com to a
// company's server get a new one, so that all links lead to one host.
func (f *Finder) addAddresses(merges []changelog.Merge) {
	home := f.in.GitHub.WebURL()
	if home == "" {
		return
	}
	former := "https://github.com/" + f.in.GitHub.Name()
	hasMoved := f.options.File != "" && home != former && companyGitHub.MatchString(home)
	moved := false
	for i, merge := range merges {
		isFormer := hasMoved && strings.HasPrefix(merge.URL, former+"/")
		moved = moved || isFormer
		if merge.URL == "" || isFormer {
			merges[i].URL = fmt.Sprintf("%s/pull/%d", home, merge.Number)
		}
	}
	if moved {
		f.in.Log.Warnf("%s has addresses on github.com, but links lead to %s, as the remote does; set GITHUB_SERVER_URL for another host", f.options.File, home)
	}
}
