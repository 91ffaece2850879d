package settings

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
	commands := f.commandsIn(text, at)
	owner := cmp.Or(Owner{Program: unitProgram(commands)}, at.around)
	if owner.Program == "" && at.embedded == 0 {
		owner.Guessed = true // a file of nothing but arguments
	}

	// Lines of bare flags are one list. Each variable is judged by itself, since any of them may be the one in use.
	bare := Group{Owner: owner, IsPart: true}
	for _, words := range commands {
		if strings.HasPrefix(words[0].text, "--") {
			f.readFlags(&bare, words)
			continue
		}
		group := f.groupFor(words, owner)
		if list, ok := gateListVariable(words[0]); ok {
			f.readFlag(&group, featureGates, list)
		}
		f.readFlags(&group, words)
		f.keep(group)
	}
	f.keep(bare)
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
	isList := strings.Contains(value, "=") && !strings.HasPrefix(value, "-")
	if !isGatesKey(name) || !isList {
		return word{}, false
	}
	// An inventory may write it as ["A=true", "B=true"].
	return word{text: strings.NewReplacer("[", "", "]", "", `"`, "").Replace(value), line: w.line}, true
}

// groupFor returns an empty group for the arguments of a command, in a text that is about some owner.
func (f *finder) groupFor(words []word, owner Owner) Group {
	first := words[0].text
	program := programOf(words)
	variable := assignment.FindStringSubmatch(first)
	setsVariable := variable != nil && !unitCommand.MatchString(first)
	switch {
	case first == "-":
		return Group{} // an item of YAML that did not parse, whose owner cannot be told
	case setsVariable && component(program) == "":
		return Group{Owner: f.ownerOfVariable(variable[1], owner), IsPart: true}
	case program == "":
		return Group{Owner: owner, IsPart: true}
	}
	// ExecStart takes more arguments from variables.
	return Group{Owner: Owner{Program: program}, IsPart: isExecStart(words)}
}

// ownerOfVariable goes by a name such as KUBELET_ARGS, and else by what the text is about.
func (f *finder) ownerOfVariable(name string, around Owner) Owner {
	named := f.ownerAt(location{keys: []string{strings.ToLower(name)}})
	subject := f.subject(name)
	switch {
	case component(name) != "":
		return Owner{Program: component(name)}
	case named.IsKubernetes() && (!named.Guessed || around.Program == ""):
		return named
	case around.Program != "", subject == "":
		return around
	}
	return Owner{Program: subject}
}

// programOf returns the program that some words start, or "" if they are only arguments.
func programOf(words []word) string {
	for i, w := range words {
		text := unitCommand.ReplaceAllString(w.text, "")
		// Other flags may be a launcher's, but no program follows a leading flag or a gate flag.
		if strings.HasPrefix(text, "-") && i == 0 || flagWord.MatchString(text) && !assignment.MatchString(text) {
			return ""
		}
		if hasJSON(text) {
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
// name, or "". A flag or an absolute path does not count, since it may be a mounted folder.
func componentAmong(words []word) string {
	for _, w := range words {
		if found := component(w.text); found != "" && !strings.ContainsAny(w.text[:1], "/-") {
			return found
		}
	}
	return ""
}
