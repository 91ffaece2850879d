package versions_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/versions"
)

func TestNext(t *testing.T) {
	const straight = "v1.0.0 v1.1.0 v1.1.1 ."
	const branched = "v1.0.0 [release-1.0 v1.0.1 .] v1.1.0 [release-1.1 .] ."
	feature := versions.Changes{Features: 1}
	urgent := versions.Changes{Urgent: 2}
	for _, tt := range []struct {
		name, sketch, to string
		settings         versions.Settings
		changes          versions.Changes
		want, reason     string
	}{
		{name: "fixes", sketch: straight, want: "v1.1.1..v1.1.2", reason: "no feature"},
		{name: "a feature", sketch: straight, changes: feature, want: "v1.1.1..v1.2.0", reason: "1 feature"},
		{name: "a gate", sketch: straight, changes: versions.Changes{Gates: 1}, want: "v1.1.1..v1.2.0", reason: "1 gate change"},
		{name: "urgent", sketch: straight, changes: urgent, want: "v1.1.1..v1.2.0", reason: "2 urgent notes"},
		{name: "urgent and major", sketch: straight, settings: versions.Settings{UrgentRaisesMajor: true}, changes: urgent, want: "v1.1.1..v2.0.0"},
		{name: "a feature is not major", sketch: straight, settings: versions.Settings{UrgentRaisesMajor: true}, changes: feature, want: "v1.1.1..v1.2.0"},
		{name: "a trunk with branches", sketch: branched, want: "v1.1.0..v1.2.0", reason: "release branches"},
		{name: "a clone that lacks its branches", sketch: "v1.0.0 [- v1.0.1] .", want: "v1.0.0..v1.1.0", reason: "release branches"},
		{name: "a topic is no release branch", sketch: "v1.0.0 [prepare-release-7.3 .] .", want: "v1.0.0..v1.0.1"},
		{name: "an old branch", sketch: branched, to: "release-1.0", changes: feature, want: "v1.0.1..v1.0.2", reason: "maintains 1.0"},
		{name: "the newest branch", sketch: branched, to: "release-1.1", settings: versions.Settings{UrgentRaisesMajor: true}, changes: urgent, want: "v1.1.0..v1.1.1"},
		{name: "a branch before its release", sketch: "v1.0.0 . [release-1.1 v1.1.0-rc.0 .] .", to: "release-1.1", want: "v1.0.0..v1.1.0"},
		{name: "a trunk whose next release has branched off", sketch: "v1.0.0 . [release-1.1 v1.1.0-rc.0] .", want: "v1.1.0-rc.0..v1.2.0", reason: "on a branch of its own"},
		{name: "a pre-release has begun it", sketch: "v1.0.0 v2.0.0-beta.1 .", want: "v1.0.0..v2.0.0", reason: "v2.0.0-beta.1"},
		{name: "a component", sketch: "v3.0.0 api/v1.0.0 [release-3.0 .] .", settings: versions.Settings{Prefix: "api/"}, want: "api/v1.0.0..api/v1.0.1"},
		{name: "a component's branch", sketch: "app-1.0.0 [app-release-1.0 .] .", to: "app-release-1.0", settings: versions.Settings{Prefix: "app-"}, changes: feature, want: "app-1.0.0..app-1.0.1"},
		{name: "a hotfix", sketch: "v1.4.0 [hotfix .] v1.5.0", to: "hotfix", changes: feature, want: "v1.4.0..v1.4.1"},
		{name: "an old major version", sketch: "v1.4.0 [v1 .] v2.0.0", to: "v1", changes: feature, want: "v1.4.0..v1.5.0"},
		{name: "a topic that has fallen behind", sketch: "v1.4.0 . [topic .] v1.5.0", to: "topic", changes: feature, want: "v1.5.0..v1.6.0"},
		{name: "another component's branch", sketch: "api/v1.0.0,chart-1.0.0 [chart-release-1.0 .] .", settings: versions.Settings{Prefix: "api/v"}, want: "api/v1.0.0..api/v1.0.1"},
		{name: "a branch with a short name of its own", sketch: "long-name-1.0.0 [ln-release-1.0 .] .", settings: versions.Settings{Prefix: "long-name-"}, want: "long-name-1.0.0..long-name-1.1.0"},
		{name: "a backport's topic", sketch: "v1.0.0 [backport-12-to-release-1.0 .] .", want: "v1.0.0..v1.0.1"},
		{name: "no v", sketch: "1.0.0 .", want: "1.0.0..1.0.1"},
		{name: "the first", sketch: ".", want: "-..v0.1.0", reason: "no earlier release"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			scheme := versions.NewScheme(draw(t, tt.sketch)).With(tt.settings)
			r, err := scheme.Resolve(versions.Query{Range: tt.to, Release: "next"})
			if err != nil {
				t.Fatal(err)
			}
			choice := r.Next.Choose(tt.changes)
			if got := ends(r.Previous, choice.Version); got != tt.want || !strings.Contains(choice.Reason, tt.reason) {
				t.Errorf("got %s, since %s; want %s, since %s", got, choice.Reason, tt.want, tt.reason)
			}
		})
	}
}

func TestChangesCannotChooseADate(t *testing.T) {
	for _, sketch := range []string{"2026.10.1 .", "v26.04.0 .", "v26.04 v26.10 ."} {
		_, err := versions.NewScheme(draw(t, sketch)).Resolve(versions.Query{Release: "next"})
		if !errors.Is(err, versions.ErrNoNext) {
			t.Errorf("%s: got %v", sketch, err)
		}
	}
}
