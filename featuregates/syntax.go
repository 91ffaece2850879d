package featuregates

import "fmt"

// Syntax is how a program is told to turn a gate on or off.
type Syntax string

// The syntaxes. The zero Syntax is Kubernetes' "Name=true".
const (
	// Signed is OpenTelemetry's "name", "+name" and "-name".
	Signed Syntax = "signed"
)

// UnmarshalText takes "signed", and "pairs" or nothing for the zero Syntax.
func (s *Syntax) UnmarshalText(text []byte) error {
	switch string(text) {
	case string(Signed):
		*s = Signed
	case "pairs", "":
		*s = ""
	default:
		return fmt.Errorf("%q is no syntax; write pairs for Name=true, or signed for +name and -name", text)
	}
	return nil
}
