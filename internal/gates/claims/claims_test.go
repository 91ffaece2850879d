package claims

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/featuregates"
)

func TestClaims(t *testing.T) {
	for note, want := range map[string]string{
		"Promoted the `FooBar` feature gate to beta.":                                     "FooBar Beta",
		"Graduate FooBar from alpha to beta, enabled by default.":                         "FooBar Beta, on by default",
		"Kubelet: promoted the alpha `FooBar` gate to GA":                                 "FooBar GA",
		"Promoted `FooBar` to beta and enabled it by default.":                            "FooBar Beta, on by default",
		"Promoted the `FooBar` and `BarBaz` feature gates to stable.":                     "FooBar GA; BarBaz GA",
		"The `FooBar` feature gate has been promoted to Beta and is now on by default.":   "FooBar Beta, on by default",
		"The `FooBar` feature gate is now GA.":                                            "FooBar GA",
		"`FooBar` is now beta and disabled by default.":                                   "FooBar Beta, off by default",
		"Promoted `FooBar` to beta. It is now off by default.":                            "FooBar Beta; FooBar off by default",
		"The `FooBar` feature gate is enabled by default.":                                "FooBar on by default",
		"Disabled the `FooBar` feature gate by default.":                                  "FooBar off by default",
		"Added resizing, behind the alpha `FooBar` feature gate.":                         "FooBar Alpha",
		"Added the `FooBar` feature gate (alpha, disabled by default).":                   "FooBar Alpha, off by default",
		"Added the `FooBar` feature gate, which is enabled by default.":                   "FooBar on by default",
		"Promoted the `FooBar` feature gate to beta in v1.33.":                            "",
		"The `FooBar` feature gate will be promoted to GA later.":                         "",
		"Promoted `FooBar` to GA in v1.4.":                                                "FooBar GA",
		"Fixed a leak, and graduated `FooBar` to beta.":                                   "FooBar Beta",
		"Reverted `FooBar` to alpha.":                                                     "FooBar Alpha",
		"`FooBar` is now deprecated.":                                                     "FooBar Deprecated",
		"Added the `FooBar` feature gate, enabled by default.":                            "FooBar on by default",
		"Promoted `FooBar` to beta. The feature is now disabled by default.":              "FooBar Beta; FooBar off by default",
		"Added the `FooBar` feature gate (default: disabled, Beta).":                      "FooBar Beta, off by default",
		"Locked the `FooBar` feature gate to disabled by default.":                        "FooBar off by default",
		"kubeadm: promoted FooBar to GA.":                                                 "FooBar GA",
		"BarBaz: Promoted FooBar to GA.":                                                  "FooBar GA",
		"FooBar: promote the feature to beta (enabled by default).":                       "FooBar Beta, on by default",
		"Guarded by the FooBar beta feature gate, which is enabled by default.":           "FooBar Beta, on by default",
		"Promoted the feature `FooBar` to GA.":                                            "FooBar GA",
		"Graduated the `FooBar` feature in the proxy to GA.":                              "FooBar GA",
		"Graduated `FooBar` to beta for the API server.":                                  "",
		"Demoted `FooBar` to alpha from beta.":                                            "FooBar Alpha",
		"The `FooBar` feature gate has now been enabled by default.":                      "FooBar on by default",
		"The `FooBar` feature gate is set disabled by default.":                           "FooBar off by default",
		"Graduate `FooBar` to beta and have it on by default.":                            "FooBar Beta, on by default",
		"Promoted `FooBar` to beta, enabling it by default.":                              "FooBar Beta, on by default",
		"Added the `FooBar` feature gate, which defaults to disabled.":                    "FooBar off by default",
		"Graduated `FooBar` to beta; the gate is now enabled by default.":                 "FooBar Beta; FooBar on by default",
		"Added the `FooBar` feature gate. It's in alpha and disabled by default.":         "FooBar Alpha, off by default",
		"Added a `FooBar` feature gate that is in beta and enabled by default.":           "FooBar Beta, on by default",
		"Added a mode of `FooBar` that is enabled by default.":                            "",
		"`FooBar` is now turned on by default allowing more.":                             "FooBar on by default",
		"The `FooBar` feature is marked as GA and locked.":                                "FooBar GA",
		"A new alpha feature gate, `FooBar`, has been introduced.":                        "FooBar Alpha",
		"Graduate `FooBar` to beta and enable it by default.":                             "FooBar Beta, on by default",
		"Reverted the `FooBar` feature (beta, but off) back to alpha due to a fault.":     "FooBar Alpha",
		"Moved `FooBar` (beta) to another stage.":                                         "",
		"Fixed `FooBar`. The feature is disabled by default.":                             "",
		"Replaces the alpha feature gate FooBar, which is deprecated.":                    "",
		"Added the FooBar gateway.":                                                       "",
		"Reverted \"Promote `FooBar` to beta\".":                                          "",
		"Reverted the change that promoted `FooBar` to beta.":                             "",
		"Postponed graduating `FooBar` to beta.":                                          "",
		"Added tests needed to graduate the `FooBar` feature gate to GA.":                 "",
		"Added compression to `FooBar`, enabled by default.":                              "",
		"The `FooBar` feature gate is enabled by default in the Helm chart.":              "",
		"Moved `FooBar` to stable storage.":                                               "",
		"`FooBar` is not yet in beta.":                                                    "",
		"Promoted the foo_total metric to beta when `FooBar` is enabled.":                 "",
		"Promoted `FooBar` to beta and `BarBaz` to GA.":                                   "",
		"Added a field to the beta `FooBar` API.":                                         "",
		"With `FooBar`, compression is enabled by default.":                               "",
		"Fixed `FooBar`, which was previously disabled by default because of this fault.": "",
	} {
		var got []string
		for _, c := range InNote(note, featuregates.MajorMinor(1, 4), func(name string) bool { return name == "FooBar" || name == "BarBaz" }) {
			got = append(got, c.Gate+" "+c.String())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %q, want %q", note, got, want)
		}
	}
}

func TestDocsCountOnlyForWhatTheySayOfThePresent(t *testing.T) {
	for paragraph, want := range map[string]string{
		"`FooBar` is an alpha feature, and is disabled by default.":   "Alpha, off by default",
		"As of v1.2, `FooBar` is in beta.":                            "Beta",
		"Turn on the alpha\n`FooBar` feature gate.":                   "Alpha",
		"`FooBar` was introduced as alpha in v1.0.":                   "",
		"The `FooBar` gate is not enabled by default, so turn it on.": "off by default",
		"`FooBar` is not enabled by default on Windows.":              "",
		"We promoted `FooBar` to beta.":                               "",
		"Promoted `FooBar` to beta.":                                  "",
		"`FooBar` is alpha in v1.0.":                                  "",
		"If `FooBar` is disabled by default, turn it on.":             "",
	} {
		var got []string
		for _, c := range InDocs(paragraph, func(name string) bool { return name == "FooBar" }) {
			got = append(got, c.String())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %q, want %q", paragraph, got, want)
		}
	}
}

func FuzzClaims(f *testing.F) {
	f.Add("kubelet: Promoted `FooBar` to beta. It is now on by default; the gate can be turned off.")
	f.Add("As of v1.2, the [FooBar](x) and `a.b` gates § are alpha, and disabled by default.")
	f.Fuzz(func(t *testing.T, text string) {
		isGate := func(name string) bool { return name == "FooBar" || name == "a.b" }
		for _, c := range append(InDocs(text, isGate), InNote(text, featuregates.MajorMinor(1, 2), isGate)...) {
			if !isGate(c.Gate) || c.String() == "" || c.Offset < 0 || c.Offset > len(text) {
				t.Errorf("%q gives the claim %+v", text, c)
			}
		}
	})
}
