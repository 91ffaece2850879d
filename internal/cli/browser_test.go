//go:build browser

package cli

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The probe runs after the page's own script, and leaves what it saw in the title.
const probe = `<script>
const visible = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
const names = () => visible("[data-item]").map((e) => (e.querySelector(".name") ?? e.querySelector(".meta a") ?? e.firstChild).textContent).join(",");
const set = (name, value) => { const c = document.forms[0].elements[name]; c[c.type == "checkbox" ? "checked" : "value"] = value; c.dispatchEvent(new Event("input", {bubbles: true})); };
(async () => { document.title = "saw " + await (async () => { %s })(); })();
</script>`

func TestBrowser(t *testing.T) {
	browser := os.Getenv("CHROMIUM")
	for _, name := range []string{"chromium", "google-chrome"} {
		found, _ := exec.LookPath(name)
		browser = cmp.Or(browser, found)
	}
	if browser == "" {
		t.Fatal("install Chromium, or set CHROMIUM to its path")
	}
	s := newSample(t)
	s.run("gatelog", "notes", "edit", "42", "--source", "commits", "--area", "resize", "--text",
		"Fixed a crash. <img src=x onerror=\"window.hit=1\"> </script><script>window.hit=1</script> [a](javascript:window.hit=1) "+strings.Repeat("long", 60))
	release := s.run("gatelog", "changelog", "--source", "commits", "--format", "html")
	s.run("gatelog", "gates", "history", "--output", "gates.yaml")
	registry := s.run("gatelog", "gates", "export", "--registry", "gates.yaml", "--format", "html")
	withoutScript := regexp.MustCompile(`(?s)<script>.*</script>`).ReplaceAllString(release, "")
	const everything = "#45,LegacyNames,StrictSchemas,WidgetCache,BatchResize,#43,#41,#42,#46,k8s.io/component-base"
	const background = `return getComputedStyle(document.body).backgroundColor`

	for _, tt := range []struct{ name, page, query, flag, script, want string }{
		{"all", release, "", "", `return names()`, everything},
		{"without JavaScript", withoutScript, "", "", `return names() + visible("form").length`, everything + "0"},
		{"from the URL", release, "?sig=node&kind=feature", "", `return names()`, "BatchResize,#43"},
		{"into the URL", release, "", "", `set("q", "CRASH fixed"); set("area", "resize"); return names() + location.search`, "#42?q=CRASH+fixed&amp;area=resize"},
		{"by gate", release, "?gate=WidgetCache", "", `return names() + visible(".life li").length`, "WidgetCache,#412"},
		{"action required", release, "", "", `set("urgent", true); return names()`, "#45,LegacyNames,StrictSchemas"},
		{"clear", release, "?q=zzz", "", `const none = visible("#nothing").length; document.forms[0].reset(); await new Promise(setTimeout); return none + names()`, "1" + everything},
		{"keyboard", release, "", "", `document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "/", bubbles: true})); return document.activeElement.name + visible("input, select").every((c) => c.labels.length && c.tabIndex == 0)`, "qtrue"},
		{"text stays text", release, "", "", `return [window.hit, document.images.length, visible("a[href^=javascript]").length, document.body.innerText.includes("<img src=x")]`, ",0,0,true"},
		{"phone", release, "", "", `document.documentElement.style.width = "340px"; return document.body.scrollWidth`, "340"},
		{"light", release, "", "--blink-settings=preferredColorScheme=1", background, "rgb(255, 255, 255)"},
		{"dark", release, "", "--blink-settings=preferredColorScheme=0", background, "rgb(18, 21, 26)"},
		{"registry at a version", registry, "?version=1.4", "", `return names() + visible(".current b").map((e) => e.textContent)`, "LegacyNames,StrictSchemas,WidgetCacheGA,Beta,Alpha"},
		{"registry by stage", registry, "", "", `set("version", "1.5"); set("stage", "removed"); return names() + location.search`, "LegacyNames?version=1.5&amp;stage=removed"},
	} {
		s.write("page.html", strings.Replace(tt.page, "</body>", strings.Replace(probe, "%s", tt.script, 1)+"</body>", 1))
		args := []string{
			"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
			"--user-data-dir=" + t.TempDir(), "--window-size=500,900", "--virtual-time-budget=1000", cmp.Or(tt.flag, "--hide-scrollbars"),
		}
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // it will not start as root otherwise
		}
		dom := s.run(browser, append(args, "--dump-dom", "file://"+filepath.Join(s.dir, "page.html")+tt.query)...)
		if got := regexp.MustCompile(`<title>(.*)</title>`).FindStringSubmatch(dom)[1]; got != "saw "+tt.want {
			t.Errorf("%s: %s, want %s", tt.name, got, tt.want)
		}
	}
}
