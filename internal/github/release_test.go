package github

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

const releaseCommit = "1111111111111111111111111111111111111111"

func sampleRelease() Release {
	return Release{
		Tag:      "v1.2.0",
		Commit:   releaseCommit,
		Body:     func(string) (string, error) { return "New text", nil },
		Precedes: func(tag string) bool { return tag > "v1.2.0" },
	}
}

// save returns the release of the sample's tag, as the server then has it.
func (r *rig) save(release Release, force bool) fakegithub.Post {
	r.t.Helper()
	if _, err := r.client().SaveDraft(r.t.Context(), release, force); err != nil {
		r.t.Fatal(err)
	}
	var own []fakegithub.Post
	for _, post := range r.Posts() {
		if post.Tag == release.Tag {
			own = append(own, post)
		}
	}
	if len(own) != 1 || own[0].Body != "New text" {
		r.t.Fatalf("the releases of the tag are %+v", own)
	}
	return own[0]
}

func TestADraftHasATargetOnlyWhileGitHubLacksTheTag(t *testing.T) {
	r := newRig(t, 0, fakegithub.Options{})
	r.PutTag("v1.2.0-rc.1", "another")
	r.AddPost(fakegithub.Post{Tag: "v1.2.0", Draft: true, Target: "main"})
	if saved := r.save(sampleRelease(), false); saved.Target != releaseCommit {
		t.Errorf("publishing would tag %s", saved.Target)
	}

	// These servers refuse any target.
	r = newRig(t, 0, lacking(fakegithub.WriteWorkflows))
	r.PutTag("v1.2.0", releaseCommit)
	r.save(sampleRelease(), false)

	r = newRig(t, 0, lacking(fakegithub.WriteWorkflows))
	r.AddPost(fakegithub.Post{Tag: "v1.2.0", Draft: true, Target: releaseCommit})
	r.save(sampleRelease(), false)
}

func TestARefusedTargetLeavesNoDraft(t *testing.T) {
	for want, options := range map[string]fakegithub.Options{
		"other workflows":  lacking(fakegithub.WriteWorkflows),
		"push that commit": {Unpushed: []string{releaseCommit}},
	} {
		r := newRig(t, 0, options)
		_, err := r.client().SaveDraft(t.Context(), sampleRelease(), false)
		if err == nil || !strings.Contains(err.Error(), want) || len(r.Posts()) > 0 {
			t.Errorf("got %v and %d drafts, want %q and none", err, len(r.Posts()), want)
		}
	}
}

func TestUpdatingAReleaseLeavesTheLatestAsItIs(t *testing.T) {
	for _, latest := range []string{"v1.1.9", "v1.2.0", "v1.3.0", "none"} {
		r := newRig(t, 0, fakegithub.Options{})
		for _, tag := range []string{"v1.1.9", "v1.2.0", "v1.3.0"} {
			r.AddPost(fakegithub.Post{Tag: tag, Latest: tag == latest})
		}
		r.save(sampleRelease(), true)
		for _, post := range r.Posts() {
			if post.Latest != (post.Tag == latest) {
				t.Errorf("%s was the latest, and now %+v", latest, post)
			}
		}
	}
}

func TestTheDraftOfAnOldReleaseWillNotBecomeTheLatest(t *testing.T) {
	for _, tt := range []struct {
		other fakegithub.Post
		want  string
	}{
		{fakegithub.Post{Tag: "v1.3.0"}, "false"},
		{fakegithub.Post{Tag: "v1.1.0"}, ""},
		{fakegithub.Post{Tag: "v1.3.0", Draft: true}, ""},
		{fakegithub.Post{Tag: "v1.3.0", Prerelease: true}, ""},
	} {
		r := newRig(t, 0, fakegithub.Options{})
		r.AddPost(tt.other)
		if saved := r.save(sampleRelease(), false); saved.MakeLatest != tt.want {
			t.Errorf("beside %+v, make_latest is %q", tt.other, saved.MakeLatest)
		}
	}
}

func TestMoreReleasesThanGitHubLists(t *testing.T) {
	crowd := func(r *rig) {
		for i := range 1100 {
			r.AddPost(fakegithub.Post{Tag: fmt.Sprint("nightly-", i)})
		}
	}
	r := newRig(t, 0, fakegithub.Options{})
	r.AddPost(fakegithub.Post{Tag: "v1.2.0"})
	crowd(r)
	if saved := r.save(sampleRelease(), true); saved.ID != 1 {
		t.Errorf("saved %+v", saved)
	}

	r = newRig(t, 0, fakegithub.Options{})
	crowd(r)
	r.save(sampleRelease(), false)
	r.save(sampleRelease(), false)
}

func TestADraftWhoseTagIsOnGitHubIsNotRenamed(t *testing.T) {
	for _, tagged := range []bool{false, true} {
		r := newRig(t, 0, fakegithub.Options{})
		earlier := r.AddPost(fakegithub.Post{Tag: "v1.1.1", Draft: true})
		if tagged {
			r.PutTag(earlier.Tag, "another")
		}
		release := sampleRelease()
		release.Replaces = func(string, string) bool { return true }
		if renamed := r.save(release, false).ID == earlier.ID; renamed == tagged {
			t.Errorf("tagged: %v; renamed: %v", tagged, renamed)
		}
	}
}

func TestATagWithMarksOfAnAddress(t *testing.T) {
	r := newRig(t, 0, lacking(fakegithub.WriteWorkflows))
	release := sampleRelease()
	release.Tag = "api/v1.2.0+c#1%"
	r.PutTag(release.Tag, releaseCommit)
	r.save(release, false)
}
