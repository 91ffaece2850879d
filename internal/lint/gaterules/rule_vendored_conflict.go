package gaterules

import (
	"bytes"
	"fmt"
	"path"

	"github.com/gatelog/gatelog/internal/lint"
)

var vendoredConflict = rule{
	Rule: lint.Rule{
		Name:     "vendored-conflict",
		Severity: lint.Warning,
		Summary:  "A vendored package that the code imports registers a gate of the same name, differently.",
		Doc: "Both go into the default feature gate, which refuses the second at start-up. Vendored packages count if `vendor/modules.txt` lists them, " +
			"and their path speaks of features. A package that makes a feature gate of its own is not judged.",
	},
	needs: func(in *input, needs *Needs) {
		needCode(in, needs)
		needDeclarationTexts(in, needs)
		needs.Vendored = needs.Code
	},
	run: func(in *input, pass *lint.Pass) {
		if in.Code == nil {
			pass.Abstain()
			return
		}
		for _, theirs := range in.Vendored {
			d, _ := in.gates.find(theirs.Name)
			usesDefault := bytes.Contains(in.Texts[d.File], []byte("DefaultMutableFeatureGate.Add"))
			if !d.FollowsKubernetes() || in.Code.OwnInstances[path.Dir(d.File)] && !usesDefault {
				continue
			}
			f := finding(d.Name, d.Key, "%s is also registered by a vendored package, with other entries, so the program would panic at start-up; rename it, or make the two the same", d.Name)
			f.Detail = fmt.Sprintf("The other is at %s:%d.", theirs.File, theirs.Line)
			pass.Report(f)
		}
	},
}
