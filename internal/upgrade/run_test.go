package upgrade_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/upgrade"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

func TestRunJudgesFilesInputAndListsByKubernetesGates(t *testing.T) {
	const kubelet = "kind: KubeletConfiguration\nfeatureGates:\n  PodSecurity: true\n"
	p := testproject.Open(t, t.TempDir())
	p.Stdin = strings.NewReader(kubelet)
	p.Write("cluster/kubelet.yaml", kubelet)
	broken := p.Write("cluster/chart.yaml", "featureGates: a: b\n")
	result, err := upgrade.Run(p.Project, upgrade.Request{
		From:     tagname.NewLine(1, 32),
		To:       tagname.NewLine(1, 33),
		Paths:    []string{filepath.Dir(broken), "-"},
		Settings: []string{"SidecarContainers=false"},
	})
	if err != nil {
		t.Fatal(err)
	}
	got := lint.Text(result.Findings, false)
	for _, want := range []string{"kubelet.yaml:3:3: error: PodSecurity", "stdin:3:3: error: PodSecurity", "SidecarContainers is locked"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
	if len(result.Unjudged) != 1 || result.Unjudged[0].File != broken {
		t.Errorf("want only the chart passed over, got %+v", result.Unjudged)
	}
}

func TestRunSaysWhenItFindsNoSettings(t *testing.T) {
	p := testproject.Open(t, t.TempDir())
	p.Write("pod.yaml", "kind: Pod\n")
	request := upgrade.Request{From: tagname.NewLine(1, 32), To: tagname.NewLine(1, 33), Paths: []string{p.Folder.Root}}
	if _, err := upgrade.Run(p.Project, request); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(p.Logged(), "no gate settings found") {
		t.Errorf("the log is %q", p.Logged())
	}
}

func TestAnEmptyListOfReleasesIsNone(t *testing.T) {
	p := testproject.Open(t, t.TempDir())
	registry := p.Write("gates.yaml", "schemaVersion: 1\nreleases: []\ngates: [{name: Cache, specs: [{version: 1.1, stage: Alpha}]}]\n")
	request := upgrade.Request{
		Gates:    gates.Request{Options: gates.Options{Registry: registry}},
		From:     tagname.NewLine(1, 1),
		To:       tagname.NewLine(1, 2),
		Settings: []string{"Cache=true"},
	}
	result, err := upgrade.Run(p.Project, request)
	if err != nil || result.Judged != 1 {
		t.Errorf("got %+v, %v", result, err)
	}
	request.Additions = []upgrade.Addition{{Version: featuregates.MajorMinor(1, 2), File: registry}}
	if _, err := upgrade.Run(p.Project, request); !errors.Is(err, upgrade.ErrUnversioned) {
		t.Errorf("with a release to add, got %v", err)
	}
}

func TestRunRefuses(t *testing.T) {
	p := testproject.Open(t, t.TempDir())
	unversioned := p.Write("gates.yaml", "schemaVersion: 1\ngates: [{name: Cache, specs: [{stage: Alpha}]}]\n")
	covered := tagname.NewLine(1, 33)
	builtIn, _ := featuregates.Parse("kubernetes", data.Kubernetes())
	last := builtIn.Releases[len(builtIn.Releases)-1]
	for name, c := range map[string]struct {
		request upgrade.Request
		want    error
	}{
		"too old a start":        {upgrade.Request{From: tagname.NewLine(1, 1), To: covered}, gates.ErrNotCovered},
		"too new an end":         {upgrade.Request{From: covered, To: tagname.NewLine(1, 999)}, upgrade.TooNewError{Version: featuregates.MajorMinor(1, 999), Last: last}},
		"no start":               {upgrade.Request{To: covered}, upgrade.ErrNoFrom},
		"too old an emulation":   {upgrade.Request{From: covered, To: covered, Emulated: tagname.NewLine(1, 1)}, gates.ErrNotCovered},
		"a missing file":         {upgrade.Request{From: covered, To: covered, Paths: []string{unversioned + ".gone"}}, fs.ErrNotExist},
		"gates with no versions": {upgrade.Request{Gates: gates.Request{Options: gates.Options{Registry: unversioned}}}, upgrade.ErrUnversioned},
	} {
		if _, err := upgrade.Run(p.Project, c.request); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
