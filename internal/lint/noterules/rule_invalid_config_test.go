package noterules

import (
	"errors"
	"testing"
)

func TestInvalidConfig(t *testing.T) {
	broken := func(f *Facts) { f.ConfigError = errors.New("line 2 is wrong") }
	fires(t, invalidConfig, cases{
		"a broken config":    {adjust: broken, want: "#1: warning: gatelog will stop working once this merges"},
		"it shows the fault": {body: none, adjust: broken, want: "\n    line 2 is wrong"},
	})
	quiet(t, invalidConfig, cases{
		"a sound config": {body: aNote},
	})
}
