package upgrade

import (
	"cmp"
	"regexp"
	"strings"
)

// word is one argument, and the line from which to look for it.
type word struct {
	text string
	line int
}

// k3s and RKE2 pass a flag on as --kubelet-arg=feature-gates=….
var flagWord = regexp.MustCompile(`(?s)^(?:(?:\w+=)*--?|--([\w-]+-arg)=)?(feature[-_]gates|emulated-version)(?:=(.*))?$`)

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
		if match[1] == "" && i > 0 && strings.HasSuffix(words[i-1].text, "-arg") {
			match[1] = strings.TrimLeft(words[i-1].text, "-")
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
