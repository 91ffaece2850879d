//go:build browser

package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// outcome is what testdata/browser/harness.js reports of one test.
type outcome struct{ Name, Failure string }

// TestBrowser has each browser run the tests in testdata/browser, which load the pages into a frame.
func TestBrowser(t *testing.T) {
	pages := buildPages(t)
	for name, command := range map[string]func(*testing.T, *url.URL) []string{"Chromium": chromium, "Firefox": firefox} {
		t.Run(name, func(t *testing.T) {
			reported := make(chan []outcome, 1)
			server := httptest.NewServer(browserSite(pages, reported))
			defer server.Close()
			address, _ := url.Parse(server.URL + "/tests/")
			outcomes := runBrowser(t, command(t, address), reported)
			if len(outcomes) == 0 {
				t.Error("no test ran")
			}
			for _, o := range outcomes {
				t.Run(o.Name, func(t *testing.T) {
					if o.Failure != "" {
						t.Error(o.Failure)
					}
				})
			}
		})
	}
}

func browserSite(pages map[string]string, reported chan<- []outcome) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /tests/", http.StripPrefix("/tests/", http.FileServer(http.Dir(filepath.Join(projectRoot, "testdata", "browser")))))
	mux.HandleFunc("GET /pages/{medium}/{page}", func(w http.ResponseWriter, r *http.Request) {
		page, exists := pages[r.PathValue("page")]
		if !exists {
			http.NotFound(w, r)
			return
		}
		// A frame cannot be told to print, so the page's rules for paper are put instead of those for a screen.
		if r.PathValue("medium") == "print" {
			page = strings.NewReplacer("@media print", "@media screen", "@media screen", "@media print").Replace(page)
		}
		// Nor can it be told to force colours.
		if r.PathValue("medium") == "forced" {
			page = strings.Replace(page, "@media (forced-colors: active)", "@media screen", 1)
		}
		fmt.Fprint(w, page)
	})
	mux.HandleFunc("POST /outcomes", func(_ http.ResponseWriter, r *http.Request) {
		var outcomes []outcome
		_ = json.NewDecoder(r.Body).Decode(&outcomes) // with none, the test fails
		reported <- outcomes
	})
	return mux
}

func runBrowser(t *testing.T, command []string, reported <-chan []outcome) []outcome {
	ctx, stop := context.WithCancel(t.Context())
	browser := exec.CommandContext(ctx, command[0], command[1:]...)
	browser.Env = append(os.Environ(), "HOME="+profileFolder(t))
	browser.Cancel = func() error { return browser.Process.Signal(os.Interrupt) }
	browser.WaitDelay = 5 * time.Second
	var log strings.Builder
	browser.Stderr = &log
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	var outcomes []outcome
	select {
	case outcomes = <-reported:
	case <-time.After(4 * time.Minute):
	}
	stop()
	if err := browser.Wait(); outcomes == nil {
		t.Logf("the browser ended with %v:\n%s", err, &log)
	}
	return outcomes
}

// profileFolder is not t.TempDir, which fails the test if a browser's last process still writes there.
func profileFolder(t *testing.T) string {
	dir, err := os.MkdirTemp("", "gatelog-browser")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func findBrowser(t *testing.T, variable string, names ...string) string {
	found := os.Getenv(variable)
	for _, name := range names {
		path, _ := exec.LookPath(name)
		found = cmp.Or(found, path)
	}
	if found == "" {
		t.Fatalf("install %s, or set %s to its path", names[0], variable)
	}
	return found
}

// Each browser has the test's server as its proxy, so that nothing reaches the network.
func chromium(t *testing.T, address *url.URL) []string {
	command := []string{
		findBrowser(t, "CHROMIUM", "chromium", "google-chrome"),
		"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--hide-scrollbars",
		"--proxy-server=" + address.Host, "--user-data-dir=" + profileFolder(t), "--window-size=1300,1000",
	}
	if os.Geteuid() == 0 {
		command = append(command, "--no-sandbox") // it will not start as root otherwise
	}
	return append(command, address.String())
}

func firefox(t *testing.T, address *url.URL) []string {
	profile := &shell{t: t, dir: profileFolder(t)}
	profile.write("user.js", fmt.Sprintf(`user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", %[1]q);
user_pref("network.proxy.http_port", %[2]s);
user_pref("network.proxy.ssl", %[1]q);
user_pref("network.proxy.ssl_port", %[2]s);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
`, address.Hostname(), address.Port()))
	return []string{findBrowser(t, "FIREFOX", "firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile.dir, address.String()}
}
