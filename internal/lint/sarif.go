package lint

import (
	"cmp"
	"crypto/sha256"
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

// SARIF renders findings for GitHub's code scanning. rules must hold every rule that they name.
func SARIF(findings []Finding, rules []Rule, version string) ([]byte, error) {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version = "gatelog", version
	for _, rule := range rules {
		r := sarifRule{ID: rule.Name, Short: sarifText{rule.Summary}, Full: sarifText{rule.Summary}, Help: sarifText{rule.Summary + "\n\n" + rule.Doc}}
		if r.Default.Level = rule.Severity; rule.Severity == Off {
			r.Default.Level = "none"
		}
		driver.Rules = append(driver.Rules, r)
	}
	seen := map[string]int{}
	for _, f := range findings {
		result := sarifResult{
			RuleID: f.Rule, RuleIndex: slices.IndexFunc(rules, func(r Rule) bool { return r.Name == f.Rule }),
			Level: f.Severity, Message: sarifText{f.Message}, Locations: []sarifLocation{f.sarifLocation()},
		}
		// The line number is left out, so that an alert survives edits above it.
		hash := fmt.Sprintf("%.8x", sha256.Sum256([]byte(f.Rule+"\n"+f.Gate+"\n"+f.Source)))
		seen[hash]++
		result.Fingerprints.Line = fmt.Sprintf("%s:%d", hash, seen[hash])
		run.Results = append(run.Results, result)
	}
	return inert.JSON(struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

// sarifLocation makes up a path for a finding in a description, since GitHub drops a result with none.
func (f Finding) sarifLocation() sarifLocation {
	var location sarifLocation
	file := cmp.Or(filepath.ToSlash(f.File), fmt.Sprintf("pull/%d", *cmp.Or(f.PR, new(0))))
	location.Physical.Artifact.URI = (&url.URL{Path: file}).String()
	region := &location.Physical.Region
	region.StartLine, region.EndLine = max(f.Line, 1), max(f.Line, 1)
	region.StartColumn, region.EndColumn = f.characterRange()
	return location
}
