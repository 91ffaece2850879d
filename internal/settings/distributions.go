package settings

import (
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/data"
)

// distributions is data/distributions.yaml, which explains the fields.
type distributions struct {
	NeutralWords   []string                     `yaml:"neutralWords"`
	Subjects       map[string]string            `yaml:"subjects"`
	LikelySubjects map[string]string            `yaml:"likelySubjects"`
	VagueSubjects  []string                     `yaml:"vagueSubjects"`
	Tools          []tool                       `yaml:"tools"`
	Launchers      map[string]map[string]string `yaml:"launchers"`
	PatchedKinds   map[string]string            `yaml:"patchedKinds"`
	Others         []string                     `yaml:"others"`
	Metrics        map[string]string            `yaml:"metrics"`
}

type tool struct {
	Name         string            `yaml:"name"`
	Kinds        []string          `yaml:"kinds"`
	Under        []string          `yaml:"under"`
	Paths        map[string]string `yaml:"paths"`
	NamesThatAre map[string]bool   `yaml:"namesThatAre"`
	Alone        bool              `yaml:"alone"`
	Lenient      bool              `yaml:"lenient"`
}

func loadDistributions() distributions {
	var d distributions
	if err := yaml.Unmarshal(data.Distributions(), &d); err != nil {
		panic(err) // the file is compiled in
	}
	return d
}

// toolAt returns the tool that has a path at or above a location, and the program that the path is for.
func (d distributions) toolAt(at location) (found tool, program string) {
	path := "." + strings.Join(at.keys, ".") + "."
	for _, t := range d.Tools {
		isOwnKind := slices.Contains(t.Kinds, at.kind) || slices.Contains(t.Kinds, at.kind+"."+at.apiGroup)
		isAnywhere := t.Kinds == nil && t.Under == nil
		for own, program := range t.Paths {
			own = "." + own + "."
			isUnder := slices.ContainsFunc(t.Under, func(start string) bool { return strings.Contains(path, "."+start+own) })
			if isUnder || isOwnKind && strings.HasPrefix(path, own) || isAnywhere && strings.Contains(path, own) {
				return t, program
			}
		}
	}
	return tool{}, ""
}

// subject returns what a key or a flag is about: "kubelet" for kubeletExtraArgs, and nothing for extraArgs.
func (d distributions) subject(key string) string {
	subject := plainKey(key)
	for {
		i := slices.IndexFunc(d.NeutralWords, func(word string) bool { return strings.HasSuffix(subject, word) })
		if i < 0 {
			return subject
		}
		subject = strings.TrimSuffix(subject, d.NeutralWords[i])
	}
}

// endsWithSubject returns the component in a name such as "agentkubelet", or "".
func (d distributions) endsWithSubject(subject string) string {
	for _, known := range slices.Sorted(maps.Keys(d.Subjects)) {
		if program := d.Subjects[known]; strings.HasSuffix(subject, known) && component(program) != "" {
			return program
		}
	}
	return ""
}

// plainKey makes featureGates, feature-gates and FEATURE_GATES the same.
func plainKey(key string) string {
	key = strings.TrimSuffix(key, "+") // with which k3s adds to a list
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(key, "-", ""), "_", ""))
}
