//go:build browser

package cli

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// pagePull is a pull request of the release on the pages. Numbers 41 to 46 are the sample project's.
type pagePull struct {
	Number int      `json:"number"`
	Body   string   `json:"body"`
	Labels []string `json:"labels"`
}

func pagePulls() []pagePull {
	pull := func(number int, labels, note, more string) pagePull {
		return pagePull{Number: number, Labels: strings.Fields(labels), Body: "```release-note\n" + note + "\n```\n" + more}
	}
	const twoLinks = "```docs\n- [KEP]: https://kep.k8s.io/77\n- [KEP]: https://github.com/kubernetes/enhancements/tree/master/keps/sig-node/77-cache\n```"
	pulls := []pagePull{
		pull(41, "kind/feature sig/node sig/apps", "Promoted `WidgetCache` to beta.", twoLinks),
		pull(42, "kind/bug sig/node area/resize", `Fixed a crash. <img src=x onerror="window.hit=1"> </script><script>window.hit=1</script> `+
			`[a](javascript:window.hit=1) `+strings.Repeat("long", 60), ""),
		pull(43, "kind/feature sig/node", "Added `BatchResize`.", ""),
		pull(44, "", "NONE", ""),
		pull(45, "kind/api-change sig/api-machinery", "ACTION REQUIRED: `StrictSchemas` is always on.", ""),
		pull(46, "kind/cleanup sig/cli", "Removed `LegacyNames`.", ""),
		pull(5, "kind/regression sig/cli", "Mended `widgetctl` run for long names.", ""),
		pull(51, "kind/bug sig/cli", "Made a run of `widgetctl` wait.", ""),
		pull(52, "kind/bug sig/cli", "Made a run of `widgetctl` wait.", ""),
	}
	for number := 100; number < 130; number++ {
		pulls = append(pulls, pull(number, "kind/documentation sig/docs", fmt.Sprintf("Described topic %d.", number), ""))
	}
	return pulls
}

const pageHighlights = `<details><summary>How to measure</summary>

    widgetctl measure --selector=team=sample,tier=backend --output=wide --namespace=sample-namespace --timeout=10m --all-containers

</details>

![A dot](data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7) ![A chart](missing.png)

<script>window.hit=1</script><b onmouseover="window.hit=1">Faster</b>
`

// buildPages returns the pages that the tests load, and what gatelog's other commands say of the same gates.
func buildPages(t *testing.T) map[string]string {
	s := newSample(t)
	s.run("gatelog", "gates", "history", "--output", "../gates.yaml")
	var saved strings.Builder
	for _, pull := range pagePulls() {
		if pull.Number < 41 || pull.Number > 46 {
			s.run("git", "commit", "-q", "--allow-empty", "-m", fmt.Sprintf("Change (#%d)", pull.Number))
		}
		if err := json.NewEncoder(&saved).Encode(pull); err != nil {
			t.Fatal(err)
		}
	}
	s.run("git", "tag", "-f", "v1.5.0")
	s.write("../prs.jsonl", saved.String())
	s.write("../highlights.md", pageHighlights+strings.Repeat("\nMore of the same.\n", 30))
	s.write("../known-issues.md", "Resizing may stall.\n")
	s.write("../keps/sig-auth/3299-kms/kep.yaml", "title: Encryption with a key service\n")
	changelog := func(more ...string) string {
		return s.run("gatelog", append([]string{"changelog", "--prs", "../prs.jsonl", "--format", "html"}, more...)...)
	}
	export := func(more ...string) string {
		return s.run("gatelog", append([]string{"gates", "export", "--format", "html"}, more...)...)
	}
	pages := map[string]string{
		"release":        changelog("--highlights", "../highlights.md", "--known-issues", "../known-issues.md"),
		"by-sig":         changelog("--group-by", "sig,kind"),
		"history":        export("--registry", "../gates.yaml"),
		"source":         export("--ref", "HEAD"),
		"kubernetes":     export("--registry", "kubernetes"),
		"with-keps":      export("--registry", "kubernetes", "--keps", "../keps"),
		"diff.json":      s.run("gatelog", "gates", "diff", "1.32..1.34", "--registry", "kubernetes", "--format", "json"),
		"list-1.33.json": s.run("gatelog", "gates", "list", "--at", "1.33", "--registry", "kubernetes", "--format", "json"),
	}
	pages["no-script"] = regexp.MustCompile(`(?s)<script>.*</script>`).ReplaceAllString(pages["release"], "")

	const source = "pkg/features/features.go"
	s.write(source, strings.Replace(s.run("cat", source), `"1.5"), Default: true, PreRelease: featuregate.Beta`, `"1.5"), Default: false, PreRelease: featuregate.Beta`, 1))
	s.run("git", "commit", "-q", "-a", "-m", "fix: turn the cache off (#60)")
	s.run("git", "tag", "v1.5.1")
	pages["patch"] = s.run("gatelog", "changelog", "--source", "commits", "--format", "html")

	s.write("../another.yaml", "schemaVersion: 1\ngates: [{name: Other, specs: [{stage: Alpha}]}]\n")
	pages["another"] = export("--registry", "../another.yaml")
	pages["whole"] = wholePage(s, source)
	s.run("gatelog", "gates", "history", "--output", "../gates.yaml")
	pages["whole-gates"] = export("--registry", "../gates.yaml")
	return pages
}

// wholePage releases v1.6.0, which has every part that a changelog can have. Its new gate changes a default.
func wholePage(s *shell, source string) string {
	s.write(source, strings.TrimSuffix(s.run("cat", source), "}")+`	"OldVolumes": {
		{Version: version.MustParse("1.0"), Default: true, PreRelease: featuregate.GA},
		{Version: version.MustParse("1.6"), Default: false, PreRelease: featuregate.Deprecated},
	},
}
`)
	s.run("git", "commit", "-q", "-a", "-m", "fix: close a hole (#70)\n\nCo-authored-by: Dev E <5+dev-e@users.noreply.github.com>")
	s.run("git", "commit", "-q", "--allow-empty", "-m", "Resizing in place doesn't stop, and won’t leak (#71)")
	s.run("git", "tag", "v1.6.0")
	s.write("../maps/cve.yaml", "pr: 70\ndatafields:\n  cve: {id: CVE-2026-0001, title: A hole, description: Volumes could run code., rating: High, score: 8.1}\n")
	s.write("../artifacts/widgets-client-linux-amd64.tar.gz", "A file.\n")
	return s.run("gatelog", "changelog", "v1.5.1..v1.6.0", "--source", "commits", "--format", "html", "--contributors", "--maps", "../maps",
		"--artifacts", "../artifacts", "--highlights", "../highlights.md", "--known-issues", "../known-issues.md")
}
