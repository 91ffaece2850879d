package yamlfile

import "fmt"

// Error is a fault that keeps a file from being parsed.
type Error struct {
	File string
	// Line is zero if it is not known.
	Line    int
	Problem error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Problem)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Problem)
}

func (e *Error) Unwrap() error { return e.Problem }
