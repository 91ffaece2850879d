package hosting_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// sshConfig stands in for ssh, which reads the config of the real user.
const sshConfig = `#!/bin/sh
case $3 in
home | github.home) echo "hostname github.com" ;;
office) echo "hostname github.company.example" ;;
github.company.example) echo "hostname ssh.company.example" ;;
*) echo "hostname $3" ;;
esac
`

// Making a client sends nothing, so no case needs a network.
func TestTheTokenGoesOnlyToItsHost(t *testing.T) {
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "ssh"), []byte(sshConfig), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	const (
		dotCom, company = "https://github.com/a/b", "https://github.company.example/a/b"
		allowed         = ""
		elsewhere       = "not on github.com"
	)
	token := hosting.Settings{Token: "t"}
	named := hosting.Settings{Token: "t", Repo: "a/b"}
	tests := []struct {
		// remotes are origin, and then upstream.
		remotes      string
		settings     hosting.Settings
		web, refusal string
	}{
		{"https://github.com/a/b.git", token, dotCom, allowed},
		{"https://user:secret@GitHub.com/a/b/", token, dotCom, allowed},
		{"git@github.com:a/b.git", token, dotCom, allowed},
		{"ssh://git@ssh.github.com:443/a/b", token, dotCom, allowed},
		{"git@github.com-work:a/b", token, dotCom, allowed},
		{"home:a/b", token, dotCom, allowed},
		{"git@github.home:a/b", token, dotCom, allowed},
		{"gh:a/b", token, dotCom, allowed},
		{"unknown:a/b", hosting.Settings{}, dotCom, allowed},
		{"unknown:a/b", token, dotCom, "may not be github.com"},

		{"git@github.company.example:a/b", token, company, elsewhere},
		{"git@github.company.example:a/b", hosting.Settings{}, company, elsewhere},
		{"office:a/b", token, company, elsewhere},
		{"https://github.com.example/a/b", token, "https://github.com.example/a/b", elsewhere},
		{"https://github.com-eu.example/a/b", token, "https://github.com-eu.example/a/b", elsewhere},
		{"https://notgithub.com/a/b", token, "https://notgithub.com/a/b", elsewhere},
		{"https://github.com@intranet/a/b", token, "https://intranet/a/b", elsewhere},

		{company, named, company, elsewhere},
		{company, hosting.Settings{Token: "t", RunnerRepo: "a/b"}, company, elsewhere},
		{company, hosting.Settings{Repo: "a/b"}, company, allowed},
		{"https://github.company.example/scm/x/y", named, company, elsewhere},
		{company + " https://github.com/x/y", named, company, elsewhere},
		{"https://github.company.example/x/y https://github.com/x/y", named, company, elsewhere},
		{"https://github.company.example/x/y " + dotCom, named, dotCom, allowed},
		{"https://gitlab.com/a/b", named, dotCom, allowed},
		{"/srv/git/b", named, dotCom, allowed},
		{"", named, dotCom, allowed},
		{"", token, "", "no remote"},

		{"", hosting.Settings{Token: "t", Repo: "a/b", ServerURL: "https://github.company.example/"}, company, elsewhere},
		{company, hosting.Settings{Token: "t", APIURL: "https://github.company.example/api/v3"}, company, allowed},
		{"", hosting.Settings{Token: "t", Repo: "a/b", APIURL: "https://github.company.example/api/v3/"}, company, allowed},
		{"", hosting.Settings{Token: "t", Repo: "a/b", APIURL: "https://api.sample.ghe.com"}, "https://sample.ghe.com/a/b", allowed},
		{"https://sample.ghe.com/a/b", token, "https://sample.ghe.com/a/b", "set GITHUB_API_URL to https://api.sample.ghe.com"},
	}
	for _, tt := range tests {
		dir := t.TempDir()
		testrepo.Git(t, dir, "init", "-q")
		testrepo.Git(t, dir, "config", "url.https://github.com/.insteadOf", "gh:")
		for i, address := range strings.Fields(tt.remotes) {
			testrepo.Git(t, dir, "remote", "add", []string{"origin", "upstream"}[i], address)
		}
		p := testproject.Open(t, dir)
		p.GitHub = tt.settings
		_, err := p.Home().Client(p.Log)
		isRight := err == nil && tt.refusal == allowed || err != nil && tt.refusal != allowed && strings.Contains(err.Error(), tt.refusal)
		if web := p.Home().WebURL(); web != tt.web || !isRight {
			t.Errorf("%q with %+v: got %s and %v", tt.remotes, tt.settings, web, err)
		}
	}
}
