package fence_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/text/fence"
)

func TestParse(t *testing.T) {
	for line, want := range map[string]fence.Fence{
		"```":            {Mark: "```"},
		"  ````yaml\r\n": {Indent: "  ", Mark: "````", Info: "yaml"},
		"\u200b~~~ go":   {Indent: "\u200b", Mark: "~~~", Info: " go"},
		"``":             {},
		"~~old~~":        {},
		"```a span```":   {},
		"See ```":        {},
	} {
		if got := fence.Parse(line); got != want {
			t.Errorf("%q is %+v, want %+v", line, got, want)
		}
	}
}

func TestOnlyItsOwnMarkClosesABlock(t *testing.T) {
	var block fence.Block
	for _, line := range []string{"````", "```", "~~~~", "text"} {
		block.Read(line)
		if !block.IsOpen() {
			t.Fatalf("the block is closed after %q", line)
		}
	}
	block.Read("`````")
	if block.IsOpen() {
		t.Error("a longer mark left it open")
	}
}

func FuzzParse(f *testing.F) {
	f.Add("  ```yaml\r\n")
	f.Add("~~~")
	f.Fuzz(func(t *testing.T, line string) {
		got := fence.Parse(line)
		if got.Exists() && (len(got.Mark) < 3 || got.Indent+got.Mark+got.Info != strings.TrimRight(line, "\r\n")) {
			t.Errorf("%q is %+v", line, got)
		}
	})
}
