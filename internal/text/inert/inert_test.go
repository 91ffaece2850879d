package inert

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

var markdownCases = []struct{ note, want string }{
	{"Accepts --from=<file> and @daily.", "Accepts --from=&lt;file> and `@daily`."},
	{"`<a> @b` [@c](https://x/@c) <https://x> a@b.c -> x (#12, @dev-a)", "`<a> @b` [@c](https://x/@c) <https://x> a@b.c -> x (#12, @dev-a)"},
	{"Thanks (#9, @dev-b) for it.", "Thanks (#9, `@dev-b`) for it."},
	{"a `wrapped\n<span>` and\n- `stray\n- @x `y`", "a `wrapped\n<span>` and\n- \\`stray\n- `@x` `y`"},
	{"a\n\n    <b> @c\n    <d>\n<e>", "a\n\n    <b> @c\n    <d>\n&lt;e>"},
	{"a\n```yaml\n<b> @c\n```", "a\n```yaml\n<b> @c\n```"},
	{"a\n```\n<b>", "a\n\\`\\`\\`\n&lt;b>"},
	{"# v9.9.9\n---", "\\# v9.9.9\n\\---"},
	{"![x](https://x) [y](javascript:z)", `\![x](https://x) [y]\(javascript:z)`},
	{"::error::x\n  ::set-output name=a::b ##[error]", "\\::error::x\n  \\::set-output name=a::b ##\\[error]"},
	{`_@a_ __@b-c__ \@d &#64;e &commat;f @&#103; a_@b.c`, "_`@a`_ __`@b-c`__ `@d` `@e` `@f` @&#8203;&#103; a_@b.c"},
	{"\x1b[2J\u202ex", "[2Jx"},
}

func TestMarkdown(t *testing.T) {
	for _, tt := range markdownCases {
		if got := Markdown(tt.note); got != tt.want {
			t.Errorf("%q: got %q, want %q", tt.note, got, tt.want)
		}
		if again := Markdown(tt.want); again != tt.want {
			t.Errorf("%q: escaped again, it is %q", tt.want, again)
		}
	}
}

func TestJSONKeepsTheValue(t *testing.T) {
	const text = "a ##[error] <b> \u009b2J \u202e é"
	encoded, err := JSON(text)
	if err != nil || bytes.Contains(encoded, []byte("##[")) || Printable(string(encoded)) != string(encoded) {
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

func TestPlainShowsJustTheName(t *testing.T) {
	for _, name := range []string{"api-machinery", "a_b", "v1.2.0+dist.1", "HEAD~3", "pkg@1.0.0", "sample[bot]", "CVSS:3.1/AV:N", "R&D"} {
		if got := Plain(name); got != name {
			t.Errorf("%q became %q", name, got)
		}
	}
	for _, name := range []string{"[a](https://b)", "*a* _b_ ~~c~~ `d`", "<img src=a>", "&#64;a", "# a", `a\|b`, "![a][bot]", "a _@b_ @c"} {
		var out bytes.Buffer
		err := goldmark.New(goldmark.WithExtensions(extension.Strikethrough)).Convert([]byte(Plain(name)), &out)
		shown := strings.ReplaceAll(out.String(), "@\u200b", "@")
		if want := "<p>" + string(util.EscapeHTML([]byte(name))) + "</p>\n"; err != nil || shown != want || strings.Contains(out.String(), "@b") {
			t.Errorf("%q is shown as %q (%v)", name, out.String(), err)
		}
	}
}

func TestIsSafeURL(t *testing.T) {
	for address, want := range map[string]bool{
		"": true, "HTTPS://example.com": true, "mailto:a@example.com": true, "example.com/a:b": true, "/docs": true,
		"javascript:a": false, "Java Script:a": false, "java&#115;cript:a": false, "\x01data:a": false, "file:///a": false,
	} {
		if got := IsSafeURL(address); got != want {
			t.Errorf("%q: got %v", address, got)
		}
	}
}

func TestManyOpenLinksAreText(t *testing.T) {
	if got := Markdown(strings.Repeat("[a](", 101)); strings.Contains(got, "](") {
		t.Errorf("got %q", got)
	}
	for _, note := range []string{strings.Repeat("[a](", 100), strings.Repeat("[a](b) ", 200)} {
		if got := Markdown(note); got != note {
			t.Errorf("got %q", got)
		}
	}
}

// The time for a byte should be the same at each size.
func BenchmarkRepeatedPhrase(b *testing.B) {
	for _, phrase := range []string{"[a](", "`", "_@a_ ", "\n- a"} {
		for _, size := range []int{6_000, 60_000} {
			note := strings.Repeat(phrase, size/len(phrase))
			b.Run(fmt.Sprintf("%q/%d", phrase, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					Markdown(note)
				}
			})
		}
	}
}
