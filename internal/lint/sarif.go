package lint

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/gatelog/gatelog/internal/text/inert"
)

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID      string    `json:"id"`
	Short   sarifText `json:"shortDescription"`
	Full    sarifText `json:"fullDescription"`
	Help    sarifText `json:"help"`
	Default struct {
		Level Severity `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine   int `json:"startLine"`
			StartColumn int `json:"startColumn"`
			EndLine     int `json:"endLine"`
			EndColumn   int `json:"endColumn"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

type sarifResult struct {
	RuleID       string          `json:"ruleId"`
	RuleIndex    int             `json:"ruleIndex"`
	Level        Severity        `json:"level"`
	Message      sarifText       `json:"message"`
	Locations    []sarifLocation `json:"locations"`
	Fingerprints struct {
		Line string `json:"primaryLocationLineHash"`
	} `json:"partialFingerprints"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

// SARIF renders findings for GitHub's code scanning. rules must hold every rule that they name.
func SARIF(findings []Finding, rules []Rule, version string) ([]byte, error) {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: sarifResults(findings, rules)}
	driver := &run.Tool.Driver
	driver.Name = "gatelog"
	driver.Version = version
	for _, rule := range rules {
		driver.Rules = append(driver.Rules, newSARIFRule(rule))
	}
	return inert.JSON(sarifLog{
		Schema:  "https://json.schemastore.org/sarif-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{run},
	})
}

func newSARIFRule(rule Rule) sarifRule {
	described := sarifRule{
		ID:    rule.Name,
		Short: sarifText{rule.Summary},
		Full:  sarifText{rule.Summary},
		Help:  sarifText{rule.Summary + "\n\n" + rule.Doc},
	}
	described.Default.Level = rule.Severity
	if rule.Severity == Off {
		described.Default.Level = "none"
	}
	return described
}

func sarifResults(findings []Finding, rules []Rule) []sarifResult {
	results := []sarifResult{}
	prints := fingerprints{byFile: map[string][]string{}, seen: map[string]int{}}
	for _, f := range findings {
		result := sarifResult{
			RuleID:    f.Rule,
			RuleIndex: slices.IndexFunc(rules, func(r Rule) bool { return r.Name == f.Rule }),
			Level:     f.Severity,
			Message:   sarifText{f.Message},
			Locations: []sarifLocation{f.sarifLocation()},
		}
		result.Fingerprints.Line = prints.of(f)
		results = append(results, result)
	}
	return results
}

func (f Finding) sarifLocation() sarifLocation {
	var location sarifLocation
	address := url.URL{Path: f.sarifPath()}
	location.Physical.Artifact.URI = address.String()
	region := &location.Physical.Region
	region.StartLine = f.sarifLine()
	region.EndLine = region.StartLine
	region.StartColumn, region.EndColumn = f.characterRange()
	return location
}

// sarifLine is that of the test merge, since code scanning files results against that commit.
func (f Finding) sarifLine() int { return cmp.Or(f.MergedLine, f.Line, 1) }

// sarifPath makes up a path for a finding that is in no file, since GitHub drops a result without one.
func (f Finding) sarifPath() string {
	switch {
	case f.File != "":
		return filepath.ToSlash(f.File)
	case f.PR != nil:
		return fmt.Sprintf("pull/%d", *f.PR)
	}
	return "pull/0"
}
