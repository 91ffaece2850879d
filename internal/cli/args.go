package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// parseVersionFlag returns the zero line for a flag that was not given.
func parseVersionFlag(name, value string) (tagname.Line, error) {
	if value == "" {
		return tagname.Line{}, nil
	}
	line, err := tagname.ParseLine(value)
	if err != nil {
		return line, fmt.Errorf("--%s: %w", name, err)
	}
	return line, nil
}

func parsePullNumber(text string) (int, error) {
	number, err := strconv.ParseInt(strings.TrimPrefix(text, "#"), 10, 32)
	if err != nil || number <= 0 {
		return 0, fmt.Errorf("%q is not the number of a pull request", text)
	}
	return int(number), nil
}

// commitHash is too long for the number of a pull request, even if it has only digits.
var commitHash = regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`)

func parseRef(text string) (changelog.Ref, error) {
	if commitHash.MatchString(text) {
		return changelog.Ref{Commit: text}, nil
	}
	number, err := parsePullNumber(text)
	if err != nil {
		return changelog.Ref{}, fmt.Errorf("%w, or seven or more characters of a commit's hash", err)
	}
	return changelog.Ref{PR: number}, nil
}

func firstArg(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

func afterFirst(args []string) []string { return args[min(1, len(args)):] }

// oneRange accepts at most one argument, and takes two for the ends of a range.
func oneRange(cmd *cobra.Command, args []string) error {
	if len(args) == 2 && !strings.Contains(args[0]+args[1], "..") {
		return fmt.Errorf("a range is one argument; write it as %s..%s", args[0], args[1])
	}
	return cobra.MaximumNArgs(1)(cmd, args)
}

// bareWrite is the hidden flag that stands for a --write with no file.
const bareWrite = "write-configured"

// markBareWrite lets --write go without a file. A flag whose value is optional would refuse "--write FILE".
func markBareWrite(args []string) []string {
	i := slices.Index(args, "--write")
	if i < 0 || !slices.Contains(args, "changelog") || i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
		return args
	}
	return slices.Concat(args[:i], []string{"--" + bareWrite}, args[i+1:])
}
