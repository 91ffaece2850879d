package versions

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// numberedStage takes "rc.1" and "beta2" apart.
var numberedStage = regexp.MustCompile(`^([A-Za-z]+)([.-]?)(\d{1,9})$`)

// Prerelease is a step on the way to a version.
type Prerelease struct {
	Name string
	// Previous is the pre-release before it. It is empty for the first.
	Previous string
}

// Prerelease returns the next one of a stage, such as "rc", for a version that Choose gave.
// It is spelt and counted as the project's last ones were.
func (n *Next) Prerelease(version, stage string) (Prerelease, error) {
	_, final := tagname.SplitShort(version)
	separator, number := n.timeline.firstOfStage(stage)
	var previous Tag
	for _, tag := range n.timeline.line(tagname.LineOf(final)) {
		if tag.isFinal() || tag.isMarker || tag.Version.Patch() != final.Patch() {
			continue
		}
		previous = tag
		if match := numberedStage.FindStringSubmatch(tag.Version.Prerelease()); match != nil && match[1] == stage {
			used, _ := strconv.Atoi(match[3]) // it has nine digits at most
			separator, number = match[2], max(number, used+1)
		}
	}
	name := fmt.Sprintf("%s-%s%s%d", version, stage, separator, number)
	if _, next := tagname.SplitShort(name); previous.Version != nil && tagname.Compare(next, previous.Version) <= 0 {
		return Prerelease{}, fmt.Errorf("%s would sort before %s, which is out; choose that stage or a later one", name, previous.Name)
	}
	return Prerelease{Name: name, Previous: previous.Name}, nil
}

// firstOfStage returns how the last version to go through a stage, or else through any, wrote its first step.
func (t *Timeline) firstOfStage(stage string) (separator string, number int) {
	separator, number = ".", 1
	isOfStage := false
	tags := slices.Concat(t.lines...)
	for i, tag := range tags {
		match := numberedStage.FindStringSubmatch(tag.Version.Prerelease())
		if match == nil || isOfStage && match[1] != stage {
			continue
		}
		isOfStage, separator = match[1] == stage, match[2]
		followsZero := i > 0 && tags[i-1].Version.Prerelease() == match[1]+match[2]+"0"
		switch {
		case match[3] == "0":
			number = 0
		case match[3] == "1" && !followsZero:
			number = 1
		}
	}
	return separator, number
}
