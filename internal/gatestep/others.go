package gatestep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// findOthers looks past the gates that were asked for. It finds the constants that an export
// has made for a registry's gate, and the gates of other programs, which the step must leave alone.
func (s *step) findOthers() error {
	s.followed = slices.Clone(s.declared)
	if s.tree.Partial {
		all, err := s.tree.AllOfGo()
		if err != nil {
			return err
		}
		if s.declared[0].IsInGo() {
			s.others = slices.DeleteFunc(all.Declarations, s.isDeclaration)
		} else if s.Kind != Add {
			s.followed = append(s.followed, named(all.Declarations, s.Name)...)
		}
	}
	texts := s.editor().Texts
	for i, d := range s.followed {
		// A plain string that the gate's constant is made from may name other things too.
		s.followed[i].Constants = slices.DeleteFunc(slices.Clone(d.Constants), func(c decl.Constant) bool {
			isAlias := c.Name == d.Constants[0].Name
			return !isAlias && !strings.Contains(texts.At(c.Whole), "Feature")
		})
	}
	return s.checkUnshared()
}

// checkUnshared refuses to fold a constant that another program has a gate for, since a read does not show whose it is.
func (s *step) checkUnshared() error {
	for _, other := range named(s.others, s.Name) {
		shares := slices.ContainsFunc(s.followed, func(d decl.Declaration) bool {
			return slices.ContainsFunc(d.Constants, func(c decl.Constant) bool { return slices.Contains(other.Constants, c) })
		})
		if shares && (s.Kind == Remove || s.Kind == Clean && !newest(other).SameState(*s.From)) {
			return fmt.Errorf("%s: this gate has the same constant, so the reads of the two cannot be told apart; give them one state, and %s both at once", other.Key.Start, s.Kind)
		}
	}
	return nil
}

// isOthers reports whether a file is nearer to the gates of another program than to this one's.
func (s *step) isOthers(file string) bool {
	nearness := func(gates []decl.Declaration) int {
		best := 0
		for _, d := range gates {
			best = max(best, sharedFolders(file, d.File))
		}
		return best
	}
	return nearness(s.others) > nearness(s.job.Base.Declarations)
}

// sharedFolders counts those that two paths start with.
func sharedFolders(a, b string) int {
	first, second := strings.Split(a, "/"), strings.Split(b, "/")
	count := 0
	for count < min(len(first), len(second))-1 && first[count] == second[count] {
		count++
	}
	return count
}
