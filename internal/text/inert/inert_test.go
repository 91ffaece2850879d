package inert

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/renderer/html"
)

var markdownCases = []struct{ note, want string }{
	{"Accepts --from=<file> and @daily.", "Accepts --from=&lt;file> and `@daily`."},
	{"`<a> @b` [@c](https://x/@c) <https://x> a@b.c (#12, @dev-a) -> x", "`<a> @b` [@c](https://x/@c) <https://x> a@b.c (#12, @dev-a) -> x"},
	{"a `wrapped\n<span>` and\n- `stray\n- @x `y`", "a `wrapped\n<span>` and\n- \\`stray\n- `@x` `y`"},
	{"a\n\n    <b> @c\n    <d>\n<e>", "a\n\n    <b> @c\n    <d>\n&lt;e>"},
	{"a\n```yaml\n<b> @c\n```", "a\n```yaml\n<b> @c\n```"},
	{"a\n```\n<b>", "a\n\\`\\`\\`\n&lt;b>"},
	{"# v9.9.9\n---", "\\# v9.9.9\n\\---"},
	{"![x](https://x) [y](javascript:z)", `\![x](https://x) [y]\(javascript:z)`},
	{"::error::x\n  ::set-output name=a::b ##[error]", "\\::error::x\n  \\::set-output name=a::b ##\\[error]"},
	{"\x1b[2J\u202ex", "[2Jx"},
}

func TestMarkdown(t *testing.T) {
	for _, tt := range markdownCases {
		if got := Markdown(tt.note); got != tt.want {
			t.Errorf("%q: got %q, want %q", tt.note, got, tt.want)
		}
	}
}

func TestJSONKeepsTheValue(t *testing.T) {
	const text = "a ##[error] <b>"
	encoded, err := JSON(text)
	if err != nil || bytes.Contains(encoded, []byte("##[")) {
		t.Fatalf("got %s, %v", encoded, err)
	}
	var got string
	if err := json.Unmarshal(encoded, &got); err != nil || got != text {
		t.Errorf("%s decodes to %q, %v", encoded, got, err)
	}
}

// Even a renderer that lets HTML through must find none in an escaped note.
func FuzzMarkdown(f *testing.F) {
	for _, tt := range markdownCases {
		f.Add(tt.note)
	}
	f.Add("`a\n`<img>`")
	f.Add("[a](`) <img> `")
	f.Add("- a\n  ```\n<img>\n  ```")
	active := regexp.MustCompile(`<(?:img|script|h\d|!--)|href="javascript:`)
	renderer := goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe()))
	f.Fuzz(func(t *testing.T, text string) {
		entry := "- " + strings.ReplaceAll(Markdown(strings.TrimSpace(text)), "\n", "\n  ")
		var out bytes.Buffer
		err := renderer.Convert([]byte(entry), &out)
		if err != nil || active.Match(out.Bytes()) || strings.Contains(entry, "##[") {
			t.Errorf("%q renders as %q (%v)", entry, out.String(), err)
		}
	})
}
