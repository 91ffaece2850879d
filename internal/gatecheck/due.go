package gatecheck

import (
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/project"
)

// Due returns the agenda of the version in development.
func Due(p *project.Project, r Request) (gaterules.Agenda, error) {
	source, job, err := prepare(p, r)
	if err != nil {
		return gaterules.Agenda{}, err
	}
	gates.WarnUnreadable(p.Log, job.Head.Set)
	source.ReportNone(job.Head)
	facts := job.Facts
	facts.Head = job.Head.Set
	job.addHistory(&facts.Gathered, gaterules.AgendaNeeds(facts))
	return gaterules.NewAgenda(facts)
}
