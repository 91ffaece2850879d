package hosting

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/git"
)

const dotCom = "https://github.com"

// site is where a repository is on the web.
type site struct {
	// server is an address such as "https://github.com". name is empty if nothing tells.
	server, name string
	// refusal says why no request may be sent.
	refusal error
}

var (
	// dotComHost matches github.com, its subdomains, and an ssh alias such as "github.com-work".
	dotComHost = regexp.MustCompile(`^(?:[\w-]+\.)*github\.com(?:[-_][\w-]*|\.)?$`)
	// otherForge matches hosts that are known not to run GitHub, so no token is for them.
	otherForge = regexp.MustCompile(`^(?:gitlab\.com|bitbucket\.org|codeberg\.org)$`)
)

// locate decides the host, and nothing else does. Requests go where the user
// says. Otherwise they go to github.com, and only if the repository is there:
// a token for a company's server must never be sent to it.
func (g Settings) locate(remotes []git.Address) site {
	given := cmp.Or(g.Repo, g.RunnerRepo)
	remote := pickRemote(remotes, given)
	h := site{server: "https://" + remote.Host, name: cmp.Or(given, remote.Name)}
	switch {
	case g.ServerURL != "":
		h.server = strings.TrimRight(g.ServerURL, "/")
	case remote.Host == "", remote.MayBeAlias:
		h.server = serverOfAPI(g.APIURL)
	case dotComHost.MatchString(remote.Host):
		h.server = dotCom
	}
	advice := "set GITHUB_API_URL to https://HOST/api/v3 for a company's server, or to https://api.github.com"
	if tenant, ok := strings.CutPrefix(h.server, "https://"); ok && strings.HasSuffix(tenant, ".ghe.com") {
		advice = "set GITHUB_API_URL to https://api." + tenant
	}
	switch {
	case g.APIURL != "" || g.GraphQLURL != "":
	case !strings.EqualFold(h.server, dotCom) && (g.Token != "" || g.Repo == ""):
		h.refusal = fmt.Errorf("the repository is at %s/%s, not on github.com; %s", h.server, h.name, advice)
	case remote.MayBeAlias && g.ServerURL == "" && g.Token != "":
		h.refusal = fmt.Errorf("the remote's host is %q, which may not be github.com; %s", remote.Host, advice)
	}
	return h
}

// pickRemote returns the remote of the repository that was named. If none is,
// it returns the one that a token is most likely to be for.
func pickRemote(remotes []git.Address, name string) git.Address {
	tests := []func(git.Address) bool{func(a git.Address) bool { return a.Name != "" }}
	if name != "" {
		remotes = slices.DeleteFunc(slices.Clone(remotes), func(a git.Address) bool { return otherForge.MatchString(a.Host) })
		isNamed := func(a git.Address) bool { return strings.EqualFold(a.Name, name) }
		isElsewhere := func(a git.Address) bool { return !dotComHost.MatchString(a.Host) }
		tests = []func(git.Address) bool{isNamed, isElsewhere}
	}
	for _, fits := range tests {
		if i := slices.IndexFunc(remotes, fits); i >= 0 {
			return remotes[i]
		}
	}
	return git.Address{}
}

// serverOfAPI returns the web address that goes with that of a company's API, or else github.com's.
func serverOfAPI(address string) string {
	api, err := url.Parse(strings.TrimRight(address, "/"))
	switch {
	case err != nil || api.Scheme != "https":
	case api.Path == "/api/v3":
		return "https://" + api.Host
	case strings.HasSuffix(api.Host, ".ghe.com"):
		return "https://" + strings.TrimPrefix(api.Host, "api.")
	}
	return dotCom
}
