// Package kep reads enhancement proposals and the links that point at them.
package kep

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/git"
)

// Kubernetes is the repository behind kep.k8s.io.
const Kubernetes = "kubernetes/enhancements"

// Link is a reference to a KEP.
type Link struct {
	// Repo is "owner/name", or empty for a path in the same repository.
	Repo string
	// Number is zero for a proposal whose folder has none.
	Number int
	// Path, when the link has one, starts with "keps/".
	Path string
	// Pinned is set when the link names a commit or a tag, where the path may
	// exist although it is gone today.
	Pinned bool
}

var (
	// shortLink matches "https://kep.k8s.io/12" and the address of a KEP's tracking issue.
	shortLink = regexp.MustCompile(`(?i)^https?://` +
		`(?:(?:kep|features)\.k8s\.io|github\.com/kubernetes/(?:enhancements|features)/issues)/(\d+)`)
	// folderLink matches a path that starts with "keps/", after one of three prefixes.
	folderLink = regexp.MustCompile(`^(?:` +
		`https?://[^/]+/([^/]+/[^/]+)/(?:tree|blob)/([^/]+)/` + // https://github.com/owner/name/tree/main/
		`|(https?://git\.k8s\.io/enhancements/)` +
		`|[./]*` + // ../../, or nothing
		`)(keps/[^#?\s]+)`)
	// numbered matches "/0012-cache", and its group is 12.
	numbered = regexp.MustCompile(`/0*(\d{1,7})-[^/]*(?:/|$)`)
)

// ParseLink reports whether address points at a KEP, and which.
func ParseLink(address string) (Link, bool) {
	if match := shortLink.FindStringSubmatch(address); match != nil {
		number, err := strconv.Atoi(match[1])
		return Link{Repo: Kubernetes, Number: number}, err == nil
	}
	match := folderLink.FindStringSubmatch(address)
	if match == nil {
		return Link{}, false
	}
	repo, ref, kubernetesPrefix, path := match[1], match[2], match[3], match[4]
	link := Link{Repo: repo, Path: strings.TrimRight(path, "/"), Pinned: isPinned(ref)}
	if kubernetesPrefix != "" {
		link.Repo = Kubernetes
	}
	link.Number = numberInPath(link.Path)
	return link, true
}

func isPinned(ref string) bool {
	return ref != "" && ref != "HEAD" && !git.IsTrunk(ref)
}

// numberInPath takes the last number, since a KEP may sit inside another's folder.
func numberInPath(path string) int {
	number := 0
	for part := range strings.SplitSeq(path, "/") {
		if match := numbered.FindStringSubmatch("/" + part); match != nil {
			number, _ = strconv.Atoi(match[1]) // at most seven digits
		}
	}
	return number
}

var trackerLink = regexp.MustCompile(`/(issues|pull)/(\d+)`)

// Label returns a short name for a gate's link: "KEP-1234", "issue 12".
func Label(address string) string {
	if link, ok := ParseLink(address); ok {
		if link.Number > 0 {
			return "KEP-" + strconv.Itoa(link.Number)
		}
		return "KEP"
	}
	if match := trackerLink.FindStringSubmatch(address); match != nil {
		if match[1] == "pull" {
			return "PR " + match[2]
		}
		return "issue " + match[2]
	}
	if strings.Contains(address, "://") {
		return "link"
	}
	return address
}

// Best returns the first link to a KEP, or else the first link, or else "".
func Best(addresses []string) string {
	for _, address := range addresses {
		if _, ok := ParseLink(address); ok {
			return address
		}
	}
	if len(addresses) > 0 {
		return addresses[0]
	}
	return ""
}

// Address returns the short address of one of Kubernetes' KEPs.
func Address(number int) string { return "https://kep.k8s.io/" + strconv.Itoa(number) }

// Absolute turns a path into a repository's keps folder into an address, if the repository's is known.
func Absolute(link, repositoryURL string) string {
	if parsed, ok := ParseLink(link); ok && parsed.Repo == "" && repositoryURL != "" {
		return repositoryURL + "/tree/HEAD/" + parsed.Path
	}
	return link
}
