package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// OrderBy returns the comparison that a template's sortBy makes for a key, or nil if there is no such key.
func OrderBy(key string) func(a, b Entry) int {
	byText := func(of func(Entry) string) func(a, b Entry) int {
		return func(a, b Entry) int { return strings.Compare(strings.ToLower(of(a)), strings.ToLower(of(b))) }
	}
	return map[string]func(a, b Entry) int{
		"merged": func(a, b Entry) int { return cmp.Compare(a.Landing.Position, b.Landing.Position) },
		"number": func(a, b Entry) int { return cmp.Compare(a.PR, b.PR) },
		"text":   byText(func(e Entry) string { return e.Text }),
		"title":  byText(func(e Entry) string { return e.Landing.Title }),
		"scope":  byText(func(e Entry) string { return e.Scope }),
		"author": byText(func(e Entry) string { return e.Author }),
	}[key]
}

// sortBy returns some entries in the order of a key. Those that it does not tell apart keep their order.
func sortBy(key string, entries []Entry) ([]Entry, error) {
	compare := OrderBy(key)
	if compare == nil {
		return nil, fmt.Errorf("entries cannot be sorted by %q; use merged, number, text, title, scope or author", key)
	}
	return slices.SortedStableFunc(slices.Values(entries), compare), nil
}

func reverse(entries []Entry) []Entry {
	reversed := slices.Clone(entries)
	slices.Reverse(reversed)
	return reversed
}
