package upgrade

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	spacedList = regexp.MustCompile(`(?i)(=(?:true|false),)\s+(\w+=)`)
	template   = regexp.MustCompile(`\{\{.*?\}\}|\$\(\w+\)|\$\(\w+ [^()=]*\)`)
	// An operator ends a command, and a redirection's target is no argument.
	operator    = regexp.MustCompile(`&&|\|\|?|\d?>>?&? ?[^\s=,;)]+(?:$|[\s;)])|[;&)]|(?:\w+=)?\$?\(`)
	assignment  = regexp.MustCompile(`^(?:Environment=)?(\w+)=(.*)`)
	unitCommand = regexp.MustCompile(`^Exec\w+=[-@+!]*`)
	// These only start the program that matters.
	launcher = regexp.MustCompile(`^(?:-.*|\w+=.*|(?:ba|da|z|a)?sh|exec|env|export|sudo|nohup|go-runner|tini|dumb-init|hyperkube|setsid|nice|then|do|else)$`)
	// These name it somewhere among their arguments.
	containerTools = []string{"docker", "podman", "nerdctl", "ctr", "systemd-run"}
)

// splitWords takes a command line apart. Quotes are dropped rather than obeyed,
// since an env file puts a whole list of arguments inside one pair.
func splitWords(text string, line int) []word {
	var words []word
	text = template.ReplaceAllString(spacedList.ReplaceAllString(text, "$1$2"), "{{}}")
	for field := range strings.FieldsSeq(strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(text)) {
		words = append(words, word{text: field, line: line})
	}
	return words
}

// programOf returns the program that some words start, or "" if they are only arguments.
func programOf(words []word) string {
	for i, w := range words {
		text := unitCommand.ReplaceAllString(w.text, "")
		if strings.HasPrefix(text, "-") && (i == 0 || flagWord.MatchString(text)) {
			break
		}
		name := path.Base(text)
		if launcher.MatchString(name) || launcher.MatchString(text) {
			continue
		}
		for _, later := range words[i:] {
			if found := component(later.text); found != "" && slices.Contains(containerTools, name) && !strings.HasPrefix(later.text, "/") {
				return found
			}
		}
		return cmp.Or(component(name), name)
	}
	return ""
}

// readText reads a systemd unit, an env file or a script. Lines that name no
// program are arguments for the one that the file, or else owner, is about.
func (f *finder) readText(text string, at context, owner string) {
	commands := commandsIn(text, at)
	for _, words := range commands {
		if strings.HasPrefix(words[0].text, "ExecStart=") {
			owner = cmp.Or(programOf(words), owner)
		}
	}
	owner = cmp.Or(owner, component(at.name), component(path.Dir(filepath.ToSlash(at.name))))
	var groups []Group
	shared := map[string]int{} // by program, the group that its scattered arguments go to
	for _, words := range commands {
		program, isOwnRun := ownerOf(words, owner)
		i, known := shared[program]
		if isOwnRun || !known {
			i, groups = len(groups), append(groups, Group{Program: program})
		}
		if !isOwnRun {
			shared[program] = i
		}
		if variable := assignment.FindStringSubmatch(words[0].text); variable != nil && strings.HasSuffix(variable[1], "FEATURE_GATES") &&
			strings.Contains(variable[2], "=") && !strings.HasPrefix(variable[2], "-") {
			f.readFlag(&groups[i], "feature-gates", word{text: variable[2], line: words[0].line})
		}
		f.readFlags(&groups[i], words)
	}
	for _, g := range groups {
		f.keep(g)
	}
}

// ownerOf returns whose arguments a command holds, and whether it starts that program by itself.
func ownerOf(words []word, owner string) (program string, isOwnRun bool) {
	first, program := words[0].text, programOf(words)
	if variable := assignment.FindStringSubmatch(first); variable != nil && !unitCommand.MatchString(first) && component(program) == "" {
		return cmp.Or(component(variable[1]), owner), false
	}
	return cmp.Or(program, owner), program != "" && !strings.HasPrefix(first, "ExecStart=")
}

// commandsIn joins continued lines and those inside an open quote, drops
// comments, and splits what is left at the shell's operators.
func commandsIn(text string, at context) [][]word {
	var commands [][]word
	pending, start := "", 0
	lines := strings.Split(text+"\n", "\n")
	for i, line := range lines {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";") {
			continue
		}
		if pending == "" {
			start = at.lineOf(i + 1)
		}
		line, _, _ = strings.Cut(line, " #")
		joined, continues := strings.CutSuffix(line, `\`)
		if pending += joined + " "; (continues || strings.Count(pending, `"`)%2 == 1) && i+1 < len(lines) && len(pending) < 1<<16 {
			continue
		}
		for _, command := range operator.Split(template.ReplaceAllString(pending, "{{}}"), -1) {
			if words := splitWords(strings.TrimPrefix(strings.TrimSpace(command), "export "), start); words != nil {
				commands = append(commands, words)
			}
		}
		pending = ""
	}
	return commands
}
