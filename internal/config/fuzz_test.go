package config

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/data"
)

// A config is refused by its name, or can be narrowed to each of its components.
func FuzzConfig(f *testing.F) {
	f.Add(data.Defaults())
	f.Add([]byte("components: {api: {path: api, tagPrefix: api/v}}\nfragments: {news: {folder: news, format: text}}\nchangelog: {file: \"{component}/{version}.md\"}"))
	f.Add([]byte("gates: {declarations: {own: {match: \"Define($name, $stage)\", stages: {New: \"Alpha, off\"}}}}\nrules: {alpha-on: off}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := Parse("own.yaml", text, []string{"alpha-on"})
		if err != nil {
			if !strings.Contains(err.Error(), "own.yaml") {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		for _, name := range c.ComponentNames() {
			if selected := c.For(name).Selected.Name; selected != name {
				t.Errorf("%q selects %q", name, selected)
			}
		}
	})
}
