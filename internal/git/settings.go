package git

import "strings"

// settingKeys matches every key of git's config that gatelog looks at.
const settingKeys = `^(remote\..*\.(url|promisor)|extensions\.partialclone|core\.sparsecheckout)$`

// readSettings returns the last value of each key that is set. One process serves for all, since
// starting git costs more than most of what it is asked.
func (r *Repo) readSettings() map[string]string {
	out, _ := r.run("config", "-z", "--get-regexp", settingKeys) // git fails if none is set
	settings := map[string]string{}
	for record := range strings.SplitSeq(out, "\x00") {
		key, value, _ := strings.Cut(record, "\n")
		settings[key] = value
	}
	return settings
}
