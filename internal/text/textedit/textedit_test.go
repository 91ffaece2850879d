package textedit

import "testing"

func TestApply(t *testing.T) {
	got := Apply([]byte("a b c"), Edit{Start: 4, End: 5, Text: "C"}, Insert(2, "x"), Insert(2, "y"), Edit{Start: 0, End: 2})
	if string(got) != "xyb C" {
		t.Errorf("got %q", got)
	}
}

func TestTidy(t *testing.T) {
	for name, c := range map[string]struct{ file, before, after, want string }{
		"an edit is formatted": {
			"a.go", "package a\n\nvar x = 1\n", "package a\n\nvar x   =2\n", "package a\n\nvar x = 2\n",
		},
		"an untidy line elsewhere stays": {
			"a.go", "package a\n\nvar y=0\n\nvar x = 1\n", "package a\n\nvar y=0\n\nvar x=2\n", "package a\n\nvar y=0\n\nvar x = 2\n",
		},
		"half of a move is not kept": {
			"a.go", "package a\n\nimport (\n\t\"c\"\n\t\"b\"\n\t\"a\"\n)\n", "package a\n\nimport (\n\t\"b\"\n\t\"a\"\n)\n", "package a\n\nimport (\n\t\"a\"\n\t\"b\"\n)\n",
		},
		"new lines end as the others do": {
			"a.md", "a\r\nb\r\n", "a\r\nnew\nb\r\n", "a\r\nnew\r\nb\r\n",
		},
		"a stray ending stays": {
			"a.go", "package a\r\n\nvar x = 1\r\n\r\nvar y = 1\r\n", "package a\n\nvar x = 1\n\nvar y = 2\n", "package a\r\n\nvar x = 1\r\n\r\nvar y = 2\r\n",
		},
	} {
		got, err := Tidy(c.file, []byte(c.before), []byte(c.after))
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
	if _, err := Tidy("a.go", []byte("package a\n"), []byte("package a\nvar")); err == nil {
		t.Error("an edit that breaks Go is accepted")
	}
}
