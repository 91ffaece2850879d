package settings

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
)

const featureMetric = "kubernetes_feature_enabled"

// Observation is what a running component's metrics say.
type Observation struct {
	Owner
	File string
	// Gates are all that it has, whether they were set or not.
	Gates []ObservedGate
	// The versions are zero where the metrics do not tell.
	Binary, Emulated, MinCompatibility featuregates.Version
	// VersionsAt is the line of the last two.
	VersionsAt Place
}

// ObservedGate is a gate's value in a running component.
type ObservedGate struct {
	Setting
	// Stage is empty if the metric has none.
	Stage featuregates.Stage
}

var (
	// sample captures the name, the labels and the value of a line of Prometheus' text format.
	sample = regexp.MustCompile(`^\s*(` + featureMetric + `|kubernetes_build_info|version_info)\{(.*)\}\s+(\S+)`)
	label  = regexp.MustCompile(`(\w+)="([^"]*)"`)
)

// readMetrics finds no gates in a file that is not the output of /metrics.
func (f *finder) readMetrics() Observation {
	o := Observation{Owner: Owner{Program: EveryComponent}, File: f.file}
	if !slices.ContainsFunc(f.lines, func(line string) bool { return strings.Contains(line, featureMetric) }) {
		return o
	}
	for i, line := range f.lines {
		match := sample.FindStringSubmatch(line)
		if match == nil {
			o.Program = cmp.Or(f.programOfMetric(line), o.Program)
			continue
		}
		labels := map[string]string{}
		for _, pair := range label.FindAllStringSubmatch(match[2], -1) {
			labels[pair[1]] = pair[2]
		}
		switch {
		case match[1] == featureMetric:
			o.Gates = append(o.Gates, observedGate(labels, match[3], f.place(labels["name"], i+1)))
		case match[1] == "kubernetes_build_info":
			o.Binary = builtVersion(labels["git_version"])
		case labels["component"] == "kube":
			o.Binary = builtVersion(labels["binary"])
			o.Emulated = builtVersion(labels["emulation"])
			o.MinCompatibility = builtVersion(labels["min_compat"])
			o.VersionsAt = f.placeAt(i+1, 0)
		}
	}
	return o
}

func (d distributions) programOfMetric(line string) string {
	for start, program := range d.Metrics {
		if strings.HasPrefix(line, start) {
			return program
		}
	}
	return ""
}

func observedGate(labels map[string]string, value string, at Place) ObservedGate {
	number, err := strconv.ParseFloat(value, 64)
	if err == nil {
		value = strconv.FormatBool(number != 0)
	}
	gate := ObservedGate{Setting: Setting{Gate: labels["name"], Value: value, Place: at}}
	// component-base spells GA as an empty stage.
	if stage, hasStage := labels["stage"]; hasStage {
		_ = gate.Stage.UnmarshalText([]byte(cmp.Or(stage, "GA"))) // an unknown one is none
	}
	return gate
}

// builtVersion is zero for the "v0.0.0-master" of a program that was built with no version.
func builtVersion(text string) featuregates.Version {
	version, err := featuregates.ParseVersion(text)
	if err != nil || version == featuregates.MajorMinor(0, 0) {
		return featuregates.Version{}
	}
	return version
}
