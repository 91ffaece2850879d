package scan

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// assignment matches "NAME=value" and systemd's "Environment=NAME=value". Its groups are the name and the value.
	assignment = regexp.MustCompile(`^(?:Environment=)?(\w+)=(.*)`)
	// unitCommand matches what precedes the program in a systemd unit, such as "ExecStartPre=-".
	unitCommand = regexp.MustCompile(`^Exec\w+=[-@+!]*`)
	// launcher matches a word that may precede the real program: a flag, a
	// variable, a shell, a wrapper such as sudo, or a keyword.
	launcher = regexp.MustCompile(`^(?:-.*|\w+=.*|(?:ba|da|z|a)?sh` +
		`|exec|env|export|sudo|nohup|go-runner|tini|dumb-init|hyperkube|setsid|nice` +
		`|then|do|else)$`)
	// platform matches the end of a program as it is downloaded, such as "minikube-linux-amd64".
	platform = regexp.MustCompile(`(?:-(?:linux|darwin|windows)-\w+)?(?:\.exe)?$`)
	// containerTools name the real program somewhere among their arguments.
	containerTools = []string{"docker", "podman", "nerdctl", "ctr", "systemd-run"}
)

// readText reads a systemd unit, an env file or a script, and the files that lie within it.
// Lines that name no program are arguments for the one that the text is about.
func (f *finder) readText(text string, at location) {
	text, parts := takeOutParts(text)
	for _, part := range parts {
		inner := location{line: at.lineOf(part.line), exact: at.exact, around: part.owner, embedded: at.embedded + 1}
		f.readEmbedded(part.text, inner)
	}
	commands := commandsIn(text, at)
	owner := cmp.Or(Owner{Program: unitProgram(commands)}, at.around)
	if owner.Program == "" && at.embedded == 0 {
		owner.Guessed = true // a file of nothing but arguments
	}

	// A command that starts a program has a group to itself. The other arguments
	// for a program, which may be spread over several variables, share one.
	var groups []*Group
	shared := map[Owner]*Group{}
	for _, words := range commands {
		program, isOwnRun := ownerOf(words, owner)
		group := shared[program]
		if isOwnRun || group == nil {
			group = &Group{Owner: program}
			groups = append(groups, group)
		}
		if !isOwnRun {
			shared[program] = group
		}
		if list, ok := gateListVariable(words[0]); ok {
			f.readFlag(group, featureGates, list)
		}
		f.readFlags(group, words)
	}
	for _, group := range groups {
		f.keep(*group)
	}
}

// unitProgram returns the last program that an ExecStart line names, or "".
func unitProgram(commands [][]word) string {
	program := ""
	for _, words := range commands {
		if isExecStart(words) {
			program = cmp.Or(programOf(words), program)
		}
	}
	return program
}

func isExecStart(words []word) bool { return strings.HasPrefix(words[0].text, "ExecStart=") }

// gateListVariable returns the value of a word such as "KUBE_FEATURE_GATES=A=true".
// It reports false if the variable holds a whole flag, which readFlags reads.
func gateListVariable(w word) (word, bool) {
	match := assignment.FindStringSubmatch(w.text)
	if match == nil {
		return word{}, false
	}
	name, value := match[1], match[2]
	isList := strings.Contains(value, "=") && !strings.ContainsAny(value[:1], "-[")
	if !strings.HasSuffix(name, "FEATURE_GATES") || !isList {
		return word{}, false
	}
	return word{text: value, line: w.line}, true
}

// ownerOf returns whose arguments a command holds, and whether it starts that
// program with those arguments alone. ExecStart does not, since it takes more from variables.
func ownerOf(words []word, owner Owner) (_ Owner, isOwnRun bool) {
	first := words[0].text
	program := programOf(words)
	variable := assignment.FindStringSubmatch(first)
	setsVariable := variable != nil && !unitCommand.MatchString(first)
	switch {
	case first == "-":
		return Owner{}, false // an item of YAML that did not parse, whose owner cannot be told
	case setsVariable && component(program) == "":
		// The variable's name may tell, as KUBELET_ARGS does.
		return cmp.Or(Owner{Program: component(variable[1])}, owner), false
	case program == "":
		return owner, false
	}
	return Owner{Program: program}, !isExecStart(words)
}

// programOf returns the program that some words start, or "" if they are only arguments.
func programOf(words []word) string {
	for i, w := range words {
		text := unitCommand.ReplaceAllString(w.text, "")
		// Other flags may be a launcher's, but no program follows a leading flag or a gate flag.
		if strings.HasPrefix(text, "-") && i == 0 || flagWord.MatchString(text) && !assignment.MatchString(text) {
			return ""
		}
		if start, _ := findJSON(text); start >= 0 {
			return ""
		}
		name := path.Base(text)
		if launcher.MatchString(name) || launcher.MatchString(text) {
			continue
		}
		if slices.Contains(containerTools, name) {
			return cmp.Or(componentAmong(words[i:]), name)
		}
		return cmp.Or(component(name), platform.ReplaceAllString(name, ""))
	}
	return ""
}

// componentAmong returns the first component that a container tool's arguments
// name, or "". An absolute path does not count, since it may be a mounted folder.
func componentAmong(words []word) string {
	for _, w := range words {
		if found := component(w.text); found != "" && !strings.HasPrefix(w.text, "/") {
			return found
		}
	}
	return ""
}
