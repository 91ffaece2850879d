package git

import (
	"fmt"

	"github.com/Masterminds/semver/v3"
)

// oldestGit is the first with --end-of-options, which keeps a ref from being read as an option.
const oldestGit = "2.24"

// CheckVersion refuses a git that is known to be too old.
func (r *Repo) CheckVersion() error {
	var major, minor uint64
	_, err := fmt.Sscanf(r.version(), "git version %d.%d", &major, &minor)
	if err == nil && semver.New(major, minor, 0, "", "").LessThan(semver.MustParse(oldestGit)) {
		return fmt.Errorf("git %d.%d is too old to read history with; install git %s or later", major, minor, oldestGit)
	}
	return nil
}

func (r *Repo) readVersion() string {
	out, _ := r.run("version") // a git that does not run fails to open the repository too
	return out
}
