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

// flagWord matches "--feature-gates", "--feature-gates=A=true", "ARGS=--emulated-version=1.31",
// and the "--kubelet-arg=feature-gates=A=true" with which k3s and RKE2 pass a flag on.
// Its groups are the flag that passes it on, the flag's name, and its value.
var flagWord = regexp.MustCompile(`(?s)^(?:(?:\w+=)*--?|--([\w-]+-arg)=)?(feature[-_]gates|emulated-version)(?:=(.*))?$`)

// gateFlag is one use of --feature-gates or --emulated-version.
type gateFlag struct {
	name  string
	value word
	// passedBy is the flag, such as "kubelet-arg", that passes it on to another program, if any.
	passedBy string
}

// readFlags adds the gate flags among a program's arguments to a group. A flag
// that is passed on to a component gets a group of its own.
func (f *finder) readFlags(group *Group, words []word) {
	for i := range words {
		flag, ok := gateFlagAt(words, i)
		if !ok {
			continue
		}
		target := component(flag.passedBy)
		if target == "" {
			f.readFlag(group, flag.name, flag.value)
			continue
		}
		passed := Group{Program: target}
		f.readFlag(&passed, flag.name, flag.value)
		f.keep(passed)
	}
}

// gateFlagAt reads the gate flag at words[i], if there is one.
func gateFlagAt(words []word, i int) (gateFlag, bool) {
	current := words[i]
	match := flagWord.FindStringSubmatch(current.text)
	if match == nil {
		return gateFlag{}, false
	}
	flag := gateFlag{passedBy: match[1], name: match[2]}
	switch {
	case strings.Contains(current.text, flag.name+"="): // --feature-gates=A=true
		flag.value = word{text: match[3], line: current.line}
	case strings.Contains(current.text, "-"+flag.name) && i+1 < len(words): // --feature-gates A=true
		flag.value = words[i+1]
	default:
		return gateFlag{}, false
	}
	if flag.passedBy == "" && i > 0 && strings.HasSuffix(words[i-1].text, "-arg") { // --kubelet-arg feature-gates=A=true
		flag.passedBy = strings.TrimLeft(words[i-1].text, "-")
	}
	return flag, true
}

// readFlag adds the value of --feature-gates or --emulated-version to a group.
func (f *finder) readFlag(group *Group, name string, value word) {
	text := strings.Trim(value.text, "\"' \n")
	if name == "emulated-version" {
		group.Emulated = cmp.Or(emulatedVersion(text), group.Emulated)
		return
	}
	for _, setting := range splitList(text) {
		setting.Place = f.place(setting.Gate, value.line)
		group.Settings = append(group.Settings, setting)
	}
}
