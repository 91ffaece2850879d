package tagname_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// A name is its prefix and its version, and of two versions only one comes first.
func FuzzTagName(f *testing.F) {
	f.Add("v1.2.0-rc9", "v1.2.0-rc10")
	f.Add("api/v1.2.2+dist.0", "widget-26.04")
	f.Fuzz(func(t *testing.T, a, b string) {
		prefix, first := tagname.SplitShort(a)
		_, second := tagname.SplitShort(b)
		if first == nil || second == nil {
			return
		}
		if prefix+first.Original() != a {
			t.Errorf("read %q and %q", prefix, first.Original())
		}
		if tagname.Compare(first, second) != -tagname.Compare(second, first) || tagname.Compare(first, first) != 0 {
			t.Errorf("%s and %s have no order", first, second)
		}
	})
}
