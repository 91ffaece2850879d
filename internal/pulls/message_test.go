package pulls

import (
	"strconv"
	"strings"
	"testing"
)

func FuzzSubject(f *testing.F) {
	for _, subject := range []string{"Merge pull request #1 from a/b", `Revert "x (#3)" (#4)`, "Merge pull request from GHSA-x", "x (#99999999999999999999)"} {
		f.Add(subject)
	}
	f.Fuzz(func(t *testing.T, subject string) {
		if h := readHint(subject); h.number < 0 || h.number > 0 && !strings.Contains(subject, strconv.Itoa(h.number)) {
			t.Errorf("read %+v", h)
		}
	})
}
