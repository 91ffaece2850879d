package versions

import "github.com/gatelog/gatelog/internal/versions/tagname"

// gateMajorOf returns the major version that gates may have where the tags have a line. The config settles it.
// Otherwise tag v0.N may be gate version 1.N, as in Kubernetes' staging repositories.
func (s Settings) gateMajorOf(tagged tagname.Line) uint {
	if s.GateMajor != nil {
		return *s.GateMajor
	}
	return max(tagged.Major, 1)
}

// asTagged returns the line of tags that a number in a branch's name or a flag stands for, since
// people often count as the gates do. reached is the line that the tags have come to.
func (s Settings) asTagged(number, reached tagname.Line) tagname.Line {
	// After v0.36, the number 1.0 is a real step, and 1.36 or 1.37 is none that a project would take.
	isInReach := s.GateMajor != nil || number.Minor <= reached.Minor+1
	if number.Major != s.gateMajorOf(reached) || number.Minor == 0 || !isInReach {
		return number
	}
	return tagname.NewLine(reached.Major, number.Minor)
}
