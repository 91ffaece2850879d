package gaterules

import (
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/table"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var staleTable = rule{
	Rule: lint.Rule{
		Name:     "stale-table",
		Severity: lint.Warning,
		Summary:  "A table of gates in the docs disagrees with the code.",
		Doc: "It finds a wrong stage, default or version, a period that is left open, a row for no gate, and a missing row where a page lists most gates. " +
			"`--fix` changes those cells and rows in the table's own style, and moves rows to the table for their stage. " +
			"Cells that gatelog does not know stay, or start empty. A page that says it is generated gets no fix.",
	},
	needs: func(in *input, needs *Needs) {
		needMentions(in, needs)
		// Only the releases can say since when a table has been wrong.
		if in.Mentions != nil && (len(in.tableFindings()) > 0 || slices.ContainsFunc(in.Mentions.Lists, in.describesNoGate)) {
			needDates(in, needs)
		}
	},
	run: func(in *input, pass *lint.Pass) {
		if !in.hasMentions(pass) {
			return
		}
		for _, f := range in.tableFindings() {
			pass.Report(f)
		}
	},
}

func (in *input) describesMost(list *table.List) bool {
	return in.gates.most(func(d decl.Declaration) bool { return list.RowsOf(d.Name) != nil })
}

func (in *input) describesNoGate(list *table.List) bool {
	return !list.GivesStates() && slices.ContainsFunc(list.Gates(), func(name string) bool { return !in.gates.has(name) && !list.HasEnded(name) })
}

// generatedPage matches a remark near the top of a page.
var generatedPage = regexp.MustCompile(`\A(?:.*\n){0,20}?.*(?:DO NOT EDIT|(?i:(?:<!--|\[comment\]|this (?:file|page|doc|table)).*(?:do not (?:edit|modify)|generated)))`)

func (in *input) tableFindings() []lint.Finding {
	var findings []lint.Finding
	for _, list := range in.Mentions.Lists {
		report := func(gate, advice string, faults []table.Fault) {
			for _, fault := range faults {
				findings = append(findings, in.tableFinding(list, gate, fault, advice))
			}
		}
		missing := in.missingFrom(list)
		for _, name := range list.Gates() {
			if in.gates.has(name) {
				report(name, "", in.checkRows(list, name))
				continue
			}
			since, _ := in.goneSince(name)
			meant, isTypo := spelling.Suggest(name, missing.names())
			switch {
			case !list.GivesStates() && (since.IsZero() || !in.describesMost(list)):
			case in.isElsewhere(name), since.IsZero() && in.Foreign(name):
			case since.IsZero() && isTypo && !list.HasEnded(name):
				report(name, "did you mean "+meant+"?", list.CheckGone(name, since, in.pastVersions))
				missing = slices.DeleteFunc(missing, func(d decl.Declaration) bool { return d.Name == meant })
			default:
				report(name, "", list.CheckGone(name, since, in.pastVersions))
			}
		}
		for _, d := range missing {
			report(d.Name, "", list.Check(in.lifeOf(d), in.pastVersions))
		}
	}
	return findings
}

// checkRows accepts rows that fit any declaration, since two programs may each have a gate of that name.
func (in *input) checkRows(list *table.List, name string) []table.Fault {
	if !list.GivesStates() {
		return nil
	}
	primary, _ := in.gates.find(name)
	faults := list.Check(in.asDeployed(list, in.lifeOf(primary)), in.pastVersions)
	for _, d := range in.declarationsOf[name] {
		if faults != nil && !slices.Equal(d.Specs, primary.Specs) && list.Check(in.lifeOf(d), in.pastVersions) == nil {
			return nil
		}
	}
	return faults
}

// variableDefault captures the parts of a value such as "${EXP_CACHE:=false}".
var variableDefault = regexp.MustCompile(`^\$\{(\w+):?[=-](true|false)\}$`)

// asDeployed is for a row that names the variable with which a manifest sets the gate. Its default is that variable's.
func (in *input) asDeployed(list *table.List, life table.Life) table.Life {
	rows := list.RowsOf(life.Name)
	for _, setting := range in.settingsOf[life.Name] {
		if match := variableDefault.FindStringSubmatch(setting.Value); match != nil && rows[len(rows)-1].Has(match[1]) {
			life.Periods[len(life.Periods)-1].Default = match[2] == "true"
		}
	}
	return life
}

// missingFrom returns the gates that a page lacks, though it lists most of those that are declared beside them.
func (in *input) missingFrom(list *table.List) gateList {
	if !list.GivesStates() || len(list.Gates()) < 2 {
		return nil
	}
	isOnPage := func(d decl.Declaration) bool {
		return slices.ContainsFunc(in.Mentions.Lists, func(l *table.List) bool { return l.File == list.File && l.GivesStates() && l.RowsOf(d.Name) != nil })
	}
	byFolder := map[string]gateList{}
	for _, d := range in.ownGates {
		if spec, _ := newest(d); list.Covers(spec.Stage) || list.RowsOf(d.Name) != nil {
			byFolder[path.Dir(d.File)] = append(byFolder[path.Dir(d.File)], d)
		}
	}
	var missing gateList
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		gates := byFolder[folder]
		// A change that adds many gates does not make a list of most into a list of some.
		old := slices.DeleteFunc(slices.Clone(gates), func(d decl.Declaration) bool { return in.Base != nil && !in.baseGates.has(d.Name) })
		isListed := func(d decl.Declaration) bool { return list.RowsOf(d.Name) != nil }
		if gates.most(isListed) || old.most(isListed) {
			missing = append(missing, slices.DeleteFunc(gates, isOnPage)...)
		}
	}
	return missing
}

func (in *input) lifeOf(d decl.Declaration) table.Life {
	life := table.Life{Name: d.Name, Periods: in.periodsOf(d), AreEntries: d.Versioned(), Released: in.releasedPeriods(d.Name), Building: in.Building}
	if changed, isExact := in.startOf(d, looksAlike); isExact {
		life.Changed = changed
	}
	if changed, isExact := in.startOf(d, hasSameStage); isExact {
		life.StageChanged = changed
	}
	life.IsDeprecated = slices.ContainsFunc(d.Comment, func(line decl.Line) bool { return deprecatedWord.MatchString(line.Text) })
	return life
}

var deprecatedWord = regexp.MustCompile(`(?i)\bdeprecated\b`)

func (in *input) tableFinding(list *table.List, gate string, fault table.Fault, advice string) lint.Finding {
	at := decl.Span{
		Start: token.Position{Filename: list.File, Line: fault.Row.Line, Column: max(1, fault.Row.Column)},
		End:   token.Position{Line: fault.Row.Line, Column: fault.Row.EndColumn},
	}
	isGenerated := generatedPage.Match(in.Mentions.Texts[list.File])
	switch {
	case advice != "":
	case isGenerated:
		advice = "generate the page again"
	case fault.LacksVersion && in.Building.IsZero():
		advice = "bring it up to date, or pass --release for --fix to do so"
	default:
		advice = "bring it up to date"
	}
	f := finding(gate, at, "the table %s; %s", fault.Says, advice)
	if !isGenerated {
		f.Fix = fault.Edits
	}
	return f
}
