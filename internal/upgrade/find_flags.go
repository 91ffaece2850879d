package upgrade

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// word is one argument, and the line from which to look for it.
type word struct {
	text string
	line int
}

var (
	// k3s and RKE2 pass a flag on as --kubelet-arg=feature-gates=….
	flagWord   = regexp.MustCompile(`(?s)^(?:(?:\w+=)*--?|--([\w-]+-arg)=)?(feature[-_]gates|emulated-version)(?:=(.*))?$`)
	assignment = regexp.MustCompile(`^(?:Environment=)?(\w+)=`)
	// These only start the program that matters.
	launcher = regexp.MustCompile(`^(?:-.*|\w+=.*|(?:ba|da|z|a)?sh|exec|env|export|sudo|nohup|go-runner|tini|dumb-init|hyperkube|setsid|nice)$`)
)

// readFlags adds the gate flags among a program's arguments to a group.
func (f *finder) readFlags(g *Group, words []word) {
	for i, w := range words {
		match := flagWord.FindStringSubmatch(w.text)
		if match == nil {
			continue
		}
		value := word{text: match[3], line: w.line}
		if !strings.Contains(w.text, match[2]+"=") {
			if i+1 == len(words) || !strings.Contains(w.text, "-"+match[2]) {
				continue
			}
			value = words[i+1]
		}
		if target := component(match[1]); target != "" {
			passed := Group{Program: target}
			f.readFlag(&passed, match[2], value)
			f.keep(passed)
		} else {
			f.readFlag(g, match[2], value)
		}
	}
}

func (f *finder) readFlag(g *Group, name string, value word) {
	text := strings.Trim(value.text, `"' `+"\n")
	if name == "emulated-version" {
		g.Emulated = cmp.Or(emulatedVersion(text), g.Emulated)
		return
	}
	for _, setting := range splitList(text) {
		setting.Place = f.place(setting.Gate, value.line)
		g.Settings = append(g.Settings, setting)
	}
}

var (
	spacedList = regexp.MustCompile(`(?i)(=(?:true|false),)\s+(\w+=)`)
	template   = regexp.MustCompile(`\{\{.*?\}\}`)
)

// splitWords takes a command line apart. Quotes are dropped rather than obeyed,
// since an env file puts a whole list of arguments inside one pair.
func splitWords(text string, line int) []word {
	var words []word
	text = template.ReplaceAllString(spacedList.ReplaceAllString(text, "$1$2"), "{{}}")
	for field := range strings.FieldsSeq(strings.NewReplacer(`"`, "", "'", "", `\`, "", ";", " ").Replace(text)) {
		words = append(words, word{text: field, line: line})
	}
	return words
}

// programOf returns the program that some words start, or "" if they are only arguments.
func programOf(words []word) string {
	for i, w := range words {
		text := strings.TrimLeft(strings.TrimPrefix(w.text, "ExecStart="), "-@+!")
		if text == w.text || strings.HasPrefix(w.text, "ExecStart=") {
			if name := path.Base(text); !launcher.MatchString(name) && !launcher.MatchString(text) {
				return cmp.Or(component(name), name)
			}
		} else if flagWord.MatchString(w.text) || i == 0 {
			break
		}
	}
	return ""
}

// readText reads a systemd unit, an env file or a script. Lines that name no
// program are arguments for the one that the file, or else owner, is about.
func (f *finder) readText(text string, at context, owner string) {
	commands := logicalLines(text, at)
	for _, words := range commands {
		if strings.HasPrefix(words[0].text, "ExecStart=") {
			owner = cmp.Or(programOf(words), owner)
		}
	}
	owner = cmp.Or(owner, component(at.name), component(path.Dir(filepath.ToSlash(at.name))))
	var groups []Group
	for _, words := range commands {
		program, shared := programOf(words), true
		if variable := assignment.FindStringSubmatch(strings.TrimPrefix(words[0].text, "export") + joinFirst(words[1:])); variable != nil && variable[1] != "ExecStart" {
			program = cmp.Or(component(variable[1]), owner)
		} else if program == "" || strings.HasPrefix(words[0].text, "ExecStart=") {
			program = cmp.Or(program, owner)
		} else {
			shared = false // each command of a script is a run of its own
		}
		i := slices.IndexFunc(groups, func(g Group) bool { return shared && g.Program == program })
		if i < 0 {
			i, groups = len(groups), append(groups, Group{Program: program})
		}
		f.readFlags(&groups[i], words)
	}
	for _, g := range groups {
		f.keep(g)
	}
}

func joinFirst(words []word) string {
	if len(words) == 0 || strings.HasPrefix(words[0].text, "-") {
		return ""
	}
	return words[0].text
}

// logicalLines joins continued lines and those inside an open quote, and drops comments.
func logicalLines(text string, at context) [][]word {
	var commands [][]word
	pending, start := "", 0
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";") {
			line = `\`
			if pending == "" && i+1 < len(lines) {
				continue
			}
		}
		if pending == "" {
			start = at.lineOf(i + 1)
		}
		line, _, _ = strings.Cut(line, " #")
		joined, continues := strings.CutSuffix(line, `\`)
		if pending += joined + " "; (continues || strings.Count(pending, `"`)%2 == 1) && i+1 < len(lines) && len(pending) < 1<<16 {
			continue
		}
		if words := splitWords(pending, start); words != nil {
			commands = append(commands, words)
		}
		pending = ""
	}
	return commands
}
