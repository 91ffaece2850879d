package label

import (
	"slices"
	"testing"
)

func TestPrefixesMatchInAnyCase(t *testing.T) {
	labels := []string{"Type/Feature", "type/bug", " TYPE/ bug ", "type/", "cleanup"}
	if got := Values(labels, "Type/"); !slices.Equal(got, []string{"bug", "feature"}) {
		t.Errorf("Values: got %q", got)
	}
	if got := Typed(labels, "Type/"); !slices.Equal(got, []string{"bug", "cleanup", "feature"}) {
		t.Errorf("Typed: got %q", got)
	}
}
