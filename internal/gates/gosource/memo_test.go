package gosource_test

import (
	"testing"
	"testing/fstest"

	"github.com/gatelog/gatelog/internal/gates/gosource"
)

// Comments are remembered by their text, and only one on a constant is a description.
func TestTheSameWordsOnAConstantAndOnEntries(t *testing.T) {
	const source = `package features

const (
	// Saves memory.
	Cache featuregate.Feature = "Cache"

	Tilt featuregate.Feature = "Tilt"
)

var gates = map[featuregate.Feature]featuregate.FeatureSpec{
	Cache: {Default: false, PreRelease: featuregate.Alpha},
	// Saves memory.
	Tilt: {Default: false, PreRelease: featuregate.Alpha},
}
`
	set, err := gosource.Read(fstest.MapFS{"features/features.go": {Data: []byte(source)}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	gates := set.Registry().ByName()
	if gates["Cache"].Description != "Saves memory." || gates["Tilt"].Description != "" {
		t.Errorf("the descriptions are %q and %q, want only the first", gates["Cache"].Description, gates["Tilt"].Description)
	}
}
