package review

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// krelSession is one sitting of `krel release-notes --fix`. Each pull request also has a
// hash of krel's own rendering of its note, which only krel can make again.
type krelSession struct {
	PRs []struct {
		Number int `json:"nr"`
	} `json:"prs"`
}

// krelFolder returns where krel keeps its sessions: beside the maps.
func krelFolder(mapsDir string) string { return filepath.Join(mapsDir, "..", "sessions") }

// readKrelSessions returns the pull requests that have been reviewed with krel.
func readKrelSessions(mapsDir string) (map[int]bool, error) {
	names, _ := fs.Glob(os.DirFS(krelFolder(mapsDir)), "*.json") // the pattern is valid
	reviewed := map[int]bool{}
	for _, name := range names {
		path := filepath.Join(krelFolder(mapsDir), name)
		text, err := textfile.Read(path)
		if err != nil {
			return nil, err
		}
		var session krelSession
		if err := json.Unmarshal(text, &session); err != nil {
			return nil, fmt.Errorf("%s is no session of krel (%w); mend it, or delete it to review its notes again", path, err)
		}
		for _, pr := range session.PRs {
			reviewed[pr.Number] = pr.Number > 0
		}
	}
	return reviewed, nil
}
