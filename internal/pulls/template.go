package pulls

import (
	"io/fs"
	"path"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Template finds the pull request template where GitHub looks for it. The name is empty if there is none.
func Template(files fs.FS) (name, text string) {
	for _, dir := range []string{".github", ".", "docs"} {
		entries, _ := fs.ReadDir(files, dir) // most of them do not exist
		for _, entry := range entries {
			if strings.HasPrefix(strings.ToLower(entry.Name()), "pull_request_template") {
				name = path.Join(dir, entry.Name())
				content, _ := textfile.ReadFS(files, name) // it may be a folder of several
				return name, string(content)
			}
		}
	}
	return "", ""
}
