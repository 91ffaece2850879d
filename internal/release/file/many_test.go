package file

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/release/merge"
)

// pastReleases returns v1.N.0 for each number, in that order.
func pastReleases(minors ...int) []Release {
	var releases []Release
	for _, minor := range minors {
		name := fmt.Sprintf("v1.%d.0", minor)
		r := releaseOf(name, "# "+name+"\n\n## Changes by Kind\n\n- New in "+name+".\n")
		r.IsPast, r.FollowsNeighbours, r.Previous = true, true, fmt.Sprintf("v1.%d.0", minor-1)
		releases = append(releases, r)
	}
	return releases
}

func TestManyReleasesGoWhereEachWouldAlone(t *testing.T) {
	for name, text := range map[string]string{
		"a new file":       "",
		"only a title":     "# Changelog",
		"newest first":     "# Changelog\n\n## v1.6.0\n\n- Six.\n\n## v1.3.0\n\n- Three.\n",
		"oldest first":     "# Changelog\n\n## v1.3.0\n\n- Three.\n\n## v1.6.0\n\n- Six.\n",
		"no blank lines":   "## v1.6.0\n- Six.\n## v1.3.0\n- Three.",
		"Windows' endings": "## v1.6.0\r\n\r\n- Six.\r\n\r\n## v1.3.0\r\n\r\n- Three.\r\n",
		"anchors":          "<a id=\"v1.6.0\"></a>\n# v1.6.0\n\n<a id=\"v1.3.0\"></a>\n# v1.3.0\n",
		"an appendix":      "## v1.6.0\n\n## v1.3.0\n\n## Older releases\n\nSee the archive.\n",
	} {
		t.Run(name, func(t *testing.T) {
			releases := pastReleases(8, 7, 5, 4, 2, 1)
			want := text
			for _, r := range releases {
				want = string(insert(t, want, r, merge.Keep))
			}
			got, _, err := Insert([]byte(text), merge.Keep, releases...)
			if err != nil || string(got) != want {
				t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
			}
		})
	}
}

func TestEachOfManyReleasesGetsItsLink(t *testing.T) {
	const text = "## [Unreleased]\n\n## [1.1.0]\n\n- One.\n\n" +
		"[Unreleased]: https://example.com/compare/v1.1.0...HEAD\n[1.1.0]: https://example.com/compare/v1.0.0...v1.1.0\n"
	got, _, err := Insert([]byte(text), merge.Keep, pastReleases(3, 2)...)
	const want = "[Unreleased]: https://example.com/compare/v1.3.0...HEAD\n[1.3.0]: https://example.com/compare/v1.2.0...v1.3.0\n" +
		"[1.2.0]: https://example.com/compare/v1.1.0...v1.2.0\n[1.1.0]: https://example.com/compare/v1.0.0...v1.1.0\n"
	if err != nil || !strings.HasSuffix(string(got), want) {
		t.Errorf("got %v\n%s", err, got)
	}
}
