package gates

import (
	"errors"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/text/english"
)

// ErrNotRead is wrapped in the warning that a tree seems to have gates in a form that is not known.
var ErrNotRead = errors.New("no feature gates found")

// ReportNone tells the user if a snapshot has no gates, and points to the files that look as if they declare some.
func (s *Source) ReportNone(snapshot Snapshot) {
	if len(snapshot.Declarations) == 0 && !s.warnOfNone(snapshot) {
		s.project.Log.Info(ErrNotRead.Error())
	}
}

// warnOfNone reports whether a snapshot with no gates shows a sign of some.
func (s *Source) warnOfNone(snapshot Snapshot) bool {
	log := s.project.Log
	var own []string
	for name, settings := range s.project.Config.Gates.Declarations {
		if settings.Match != "" {
			own = append(own, name)
		}
	}
	slices.Sort(own)
	switch names := s.lookalikes(snapshot); {
	case len(snapshot.Problems) > 0:
		log.Warnf("no feature gates found, and %s could not be read", english.Count(len(snapshot.Problems), "declaration"))
	case len(own) > 0 && s.file == "":
		log.Warnf("no feature gates found, and the pattern %s matches nothing; compare gates.declarations with the source", english.Or(own))
	case len(names) > 0:
		log.Warnf("%w, although %s may declare some", ErrNotRead, english.Or(names))
	default:
		return false
	}
	return true
}

func (s *Source) lookalikes(snapshot Snapshot) []string {
	if s.file != "" || snapshot.Files == nil {
		return nil
	}
	names, _ := gosource.Lookalikes(snapshot.Files, s.dirs(), s.index(snapshot.Files, snapshot.commit)) // the tree was read before, and this is only a hint
	return slices.DeleteFunc(names, func(name string) bool { return !s.area.Has(name) })
}
