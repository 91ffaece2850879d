package git

import (
	"os/exec"
	"regexp"
	"strings"
)

// Address is where a remote is hosted.
type Address struct {
	// Host is in lower case. An alias from the user's ssh config is resolved.
	Host string
	// Name is "owner/name", or empty if the path has another form.
	Name string
	// MayBeAlias is set for an ssh host with no dot that the config does not explain.
	MayBeAlias bool
}

var (
	// remoteAddress captures the scheme and the host, or else just the host, and then the path.
	remoteAddress = regexp.MustCompile(`^(?:` +
		`(https?|ssh|git|git\+ssh)://(?:[^/]*@)?([^/:]+)(?::\d*)?/` + // https://github.com/owner/name
		`|(?:[^/@]+@)?([^/:]{2,}):` + // git@github.com:owner/name.git, but not a drive such as C:
		`)(/?[^/].*)$`)
	ownerAndName = regexp.MustCompile(`^/?([\w.-]+/[\w.-]+?)(?:\.git)?/?$`)
	// credentials matches the "://user:password@" of an address.
	credentials = regexp.MustCompile(`://[^/\s]*@`)
)

func withoutCredentials(text string) string { return credentials.ReplaceAllString(text, "://") }

// Addresses returns those of the upstream and the origin remote, where they are hosted.
func (r *Repo) Addresses() []Address {
	var addresses []Address
	for _, remote := range []string{"upstream", "origin"} {
		// The address as written comes first: insteadOf may point it at a mirror.
		written := r.settings()["remote."+remote+".url"]
		address := r.parseAddress(written)
		if written != "" && (address.Name == "" || address.MayBeAlias) {
			rewritten, _ := r.run("remote", "get-url", remote)
			if other := r.parseAddress(rewritten); other.Host != "" {
				address = other
			}
		}
		if address.Host != "" {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func (r *Repo) parseAddress(text string) Address {
	match := remoteAddress.FindStringSubmatch(text)
	if match == nil {
		return Address{}
	}
	address := Address{Host: strings.ToLower(match[2] + match[3])}
	if path := ownerAndName.FindStringSubmatch(match[4]); path != nil {
		address.Name = path[1]
	}
	isSSH := match[1] == "" || strings.HasSuffix(match[1], "ssh")
	if !isSSH || address.Host == "github.com" {
		return address
	}
	// A company may have another name for ssh than for the web, so its own name stays.
	if actual := r.sshHost(match[2] + match[3]); actual == "github.com" || actual != "" && !strings.Contains(address.Host, ".") {
		address.Host = actual
	}
	address.MayBeAlias = !strings.Contains(address.Host, ".")
	return address
}

// sshHost asks ssh what a name stands for in the user's config. It connects to nothing.
func (r *Repo) sshHost(alias string) string {
	out, _ := exec.CommandContext(r.ctx, "ssh", "-G", "--", alias).Output() // with no ssh there are no aliases
	for line := range strings.Lines(string(out)) {
		if host, ok := strings.CutPrefix(line, "hostname "); ok {
			return strings.ToLower(strings.TrimSpace(host))
		}
	}
	return ""
}
