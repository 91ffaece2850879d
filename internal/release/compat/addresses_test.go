package compat_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/release/compat"
)

func TestAPIURL(t *testing.T) {
	for base, want := range map[string]string{
		"":                                "",
		"https://github.com/":             "",
		"https://api.github.com/":         "https://api.github.com",
		"https://git.example.com/":        "https://git.example.com/api/v3",
		"https://git.example.com/api/v3/": "https://git.example.com/api/v3",
		"https://git.api.example.com":     "https://git.api.example.com",
		"https://rapi.example.com":        "https://rapi.example.com/api/v3",
		"https://github.com.example.com":  "https://github.com.example.com/api/v3",
		// The client refuses what does not parse, with a better message.
		"https://bad host": "https://bad host",
	} {
		if got := compat.APIURL(base); got != want {
			t.Errorf("%q: got %q, want %q", base, got, want)
		}
	}
}
