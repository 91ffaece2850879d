package cli

import (
	"cmp"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

type stepResult struct {
	log, summary, outputs string
	status                int
}

var expression = regexp.MustCompile(`\$\{\{ (\S+) }}`)

func needPrograms(t *testing.T, names ...string) {
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			t.Skipf("the Action's steps need %s", name)
		}
	}
}

func expand(text string, context map[string]string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) string {
		return context[expression.FindStringSubmatch(match)[1]]
	})
}

// runAction runs the Action's own steps in a checkout.
func (r *runner) runAction(checkout *shell, server *fakegithub.Server, eventName, event string, inputs map[string]string) stepResult {
	s := &shell{t: checkout.t, dir: checkout.dir, env: slices.Clone(checkout.env)}
	files := &shell{t: s.t, dir: s.t.TempDir()}
	for variable, text := range map[string]string{"GITHUB_EVENT_PATH": event, "GITHUB_OUTPUT": "", "GITHUB_STEP_SUMMARY": ""} {
		files.write(variable, text)
		s.env = append(s.env, variable+"="+filepath.Join(files.dir, variable))
	}
	s.env = append(s.env, "GITHUB_EVENT_NAME="+eventName, "GITHUB_API_URL="+server.URL, "GITHUB_GRAPHQL_URL="+server.URL+"/graphql")
	context := r.contextWith(s.t, inputs)
	var result stepResult
	for _, step := range r.action.Runs.Steps {
		if step.Uses != "" || step.If != "" {
			s.t.Errorf("an allow-list would have to name %q, whatever its condition", step.Uses)
		}
		if result.status != 0 {
			break
		}
		files.write("GITHUB_OUTPUT", "")
		var log string
		log, result.status = s.runStep(step, context)
		result.log += log
		result.outputs = files.run("cat", "GITHUB_OUTPUT")
	}
	result.summary = files.run("cat", "GITHUB_STEP_SUMMARY")
	return result
}

func (r *runner) contextWith(t *testing.T, inputs map[string]string) map[string]string {
	context := maps.Clone(r.context)
	for name, input := range r.action.Inputs {
		context["inputs."+name] = cmp.Or(inputs[name], expand(input.Default, r.context))
	}
	for name := range inputs {
		if _, exists := r.action.Inputs[name]; !exists {
			t.Errorf("the Action has no input %q", name)
		}
	}
	return context
}

func (s *shell) runStep(step step, context map[string]string) (log string, status int) {
	if strings.Contains(step.Run, "${{") {
		s.t.Errorf("an expression is pasted into a script:\n%s", step.Run)
	}
	own := &shell{t: s.t, dir: s.dir, env: slices.Clone(s.env)}
	for name, value := range step.Env {
		own.env = append(own.env, name+"="+expand(value, context))
	}
	stdout, stderr, status := own.try("bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", step.Run)
	return stdout + stderr, status
}
