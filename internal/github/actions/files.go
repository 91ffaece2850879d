package actions

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
)

// MaxSummary is a little under the size past which GitHub drops a step's summary whole.
const MaxSummary = 1_000_000

// maxOutput is the most bytes of one output. GitHub allows a megabyte for all of them, counted in UTF-16.
const maxOutput = 200_000

// Output is a step output.
type Output struct{ Name, Value string }

// WriteOutputs appends to the file that GITHUB_OUTPUT names, if any.
func WriteOutputs(path string, outputs ...Output) error {
	var out strings.Builder
	for _, o := range outputs {
		value := strings.ToValidUTF8(o.Value[:min(len(o.Value), maxOutput)], "")
		if !strings.ContainsAny(value, "\r\n") {
			fmt.Fprintf(&out, "%s=%s\n", o.Name, value)
			continue
		}
		delimiter := rand.Text() // random, so that a value cannot end itself early
		fmt.Fprintf(&out, "%s<<%s\n%s\n%[2]s\n", o.Name, delimiter, value)
	}
	return Append(path, out.String())
}

// Append adds to one of the runner's files. An empty path means that there is none.
func Append(path, text string) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
