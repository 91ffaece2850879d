package spelling_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/internal/testutil/property"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

func TestDictionaryAgreesWithTheFullDistance(t *testing.T) {
	words := rapid.StringMatching(`[abB]{1,6}`)
	property.Check(t, 2000, func(t *rapid.T) {
		names := rapid.SliceOfN(words, 1, 4).Draw(t, "names")
		word := words.Draw(t, "word")
		most := rapid.IntRange(0, 2).Draw(t, "most")
		want, wantEdits := spelling.Nearest(word, names)
		if wantEdits > most {
			want, wantEdits = "", 0
		}
		if got, edits := spelling.NewDictionary(names).Nearest(word, most); got != want || edits != wantEdits {
			t.Fatalf("got %q in %d edits, want %q in %d", got, edits, want, wantEdits)
		}
	})
}
