package settings

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
)

// encodedWords returns how the words that settings start with look in base64. There are three
// forms of each, since the encoding takes three bytes at a time. The first letter is left off, as it may be a capital.
func encodedWords() []string {
	var forms []string
	for _, word := range []string{"eatureGates", "eature-gates"} {
		for skip := range 3 {
			whole := (len(word) - skip) / 3 * 3
			forms = append(forms, base64.StdEncoding.EncodeToString([]byte(word[skip:skip+whole])))
		}
	}
	return forms
}

func (s *Scanner) mayHoldEncoded(text string) bool {
	return slices.ContainsFunc(s.encoded, func(form string) bool { return strings.Contains(text, form) })
}

// decode returns the file in a value that is base64, as in a Secret or for cloud-init, or
// a "data:" address, as in a MachineConfig. Any other value comes back as it is.
func (s *Scanner) decode(value string) (text string, isEncoded bool) {
	header, data, hasComma := strings.Cut(value, ",")
	isAddress := hasComma && strings.HasPrefix(header, "data:") && !strings.ContainsAny(header, " \n")
	if !isAddress {
		data = value
	}
	if s.mayHoldEncoded(data) {
		if decoded, err := base64.StdEncoding.DecodeString(strings.TrimSpace(data)); err == nil {
			return string(decoded), true
		}
	}
	if unescaped, err := url.PathUnescape(data); isAddress && err == nil {
		return unescaped, true
	}
	return value, false
}
