package github

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

// Opening a pull request with two labels starts three runs.
func TestRunsThatStartTogetherLeaveOneComment(t *testing.T) {
	const runs = 3
	var allHaveLooked sync.WaitGroup
	allHaveLooked.Add(runs)
	r := newRig(t, 1, fakegithub.Options{Fault: func(_ int, _ http.ResponseWriter, request *http.Request) bool {
		if request.Method == http.MethodPost && strings.HasSuffix(request.URL.Path, "/comments") {
			allHaveLooked.Done()
			allHaveLooked.Wait()
		}
		return false
	}})
	var all sync.WaitGroup
	for range runs {
		all.Go(func() {
			if err := r.client().Comment(t.Context(), 1, "Findings.", false); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if left := slices.DeleteFunc(r.Posts(), func(p fakegithub.Post) bool { return p.Deleted }); len(left) != 1 {
		t.Errorf("%d comments are left", len(left))
	}
}
