// Package data holds the files that are compiled into gatelog.
package data

import _ "embed"

//go:embed defaults.yaml
var defaults string

// Defaults returns the settings that apply where .gatelog.yaml is silent.
func Defaults() []byte { return []byte(defaults) }

//go:embed kubernetes.yaml
var kubernetes string

// Kubernetes returns the history of Kubernetes' gates, for featuregates.Parse.
func Kubernetes() []byte { return []byte(kubernetes) }

//go:embed declarations.yaml
var declarations string

// Declarations returns the built-in patterns for gates that are not declared as component-base's are.
func Declarations() []byte { return []byte(declarations) }

//go:embed distributions.yaml
var distributions string

// Distributions returns where the tools that run Kubernetes keep each component's gates.
func Distributions() []byte { return []byte(distributions) }

//go:embed feature-list.yaml
var featureList string

// FeatureList returns how Kubernetes' versioned_feature_list.yaml differs from the gates that its components take.
func FeatureList() []byte { return []byte(featureList) }

//go:embed past-paths.yaml
var pastPaths string

// PastPaths returns the patterns of the files whose mentions of gates are not about today's gates.
func PastPaths() []byte { return []byte(pastPaths) }

//go:embed changelogs.yaml
var changelogs string

// Changelogs returns how projects name their changelogs, and what the words of their headings mean.
func Changelogs() []byte { return []byte(changelogs) }

//go:embed commit-messages.yaml
var commitMessages string

// CommitMessages returns what tools write into commit messages, in YAML.
func CommitMessages() []byte { return []byte(commitMessages) }
