package settings

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const featureGates = "feature-gates"

// word is one argument, and the line from which to look for it.
type word struct {
	text string
	line int
}

var (
	// flagWord matches "--feature-gates", "--feature-gates=A=true" and "ARGS=--emulated-version=1.31". It also
	// matches a flag that is passed on: "--kubelet-arg=feature-gates=A=true" and "--extra-config=kubelet.feature-gates=A=true".
	// Its groups are the part before a dot, the flag's name, and its value.
	flagWord = regexp.MustCompile(`(?s)^(?:\w+=)*(?:--[\w-]+=["']?)?(?:([\w-]+)\.|--?)?` +
		`(feature[-_]gates|` + EmulatedVersion + `|` + MinCompatibilityVersion + `)(?:=(.*))?$`)
	// nodeFilter matches the "@server:*" with which k3d says where an argument goes.
	nodeFilter = regexp.MustCompile(`@(?:server|agent|all)s?(?::.*)?$`)
)

func isFlagName(name string) bool {
	return name == featureGates || name == EmulatedVersion || name == MinCompatibilityVersion
}

// gateFlag is one use of --feature-gates or of a version flag.
type gateFlag struct {
	name  string
	value word
	// passedTo is the program that it is for, which may not be the one that is given it.
	passedTo Owner
}

// readFlags adds the gate flags among a program's arguments to a group. The
// flags that are passed on to another program get a group for each.
func (f *finder) readFlags(group *Group, words []word) {
	var passed []*Group
	for i := range words {
		flag, ok := f.gateFlagAt(words, i, group.Owner)
		if !ok {
			f.readJSON(words, i, group.Owner)
			continue
		}
		target := group
		if flag.passedTo != group.Owner {
			passed, target = groupOf(passed, flag.passedTo)
		}
		f.readFlag(target, flag.name, flag.value)
	}
	for _, g := range passed {
		f.keep(*g)
	}
}

// groupOf returns the group of an owner, which it adds if need be.
func groupOf(groups []*Group, owner Owner) ([]*Group, *Group) {
	for _, g := range groups {
		if g.Owner == owner {
			return groups, g
		}
	}
	added := &Group{Owner: owner}
	return append(groups, added), added
}

// gateFlagAt reads the gate flag at words[i], if there is one.
func (f *finder) gateFlagAt(words []word, i int, own Owner) (gateFlag, bool) {
	current := words[i]
	match := flagWord.FindStringSubmatch(current.text)
	if match == nil {
		return gateFlag{}, false
	}
	flag := gateFlag{name: match[2], passedTo: f.ownerOfArgument(words, i, own)}
	if prefix := match[1]; prefix != "" {
		subject := f.subject(prefix)
		flag.passedTo = Owner{Program: cmp.Or(f.Subjects[subject], f.LikelySubjects[subject], prefix)}
	}
	followsSet := i > 0 && words[i-1].text == "set" // minikube config set feature-gates A=true
	valueFollows := i+1 < len(words) && (!strings.HasPrefix(words[i+1].text, "-") || f.isSignedList(words[i+1].text))
	switch {
	case strings.Contains(current.text, flag.name+"="): // --feature-gates=A=true
		flag.value = word{text: match[3], line: current.line}
	case (strings.Contains(current.text, "-"+flag.name) || followsSet) && valueFollows: // --feature-gates A=true
		flag.value = words[i+1]
	default:
		return gateFlag{}, false
	}
	return flag, true
}

// ownerOfArgument returns the component that a flag such as --kubelet-extra-args passes words[i] on to, or else own.
func (f *finder) ownerOfArgument(words []word, i int, own Owner) Owner {
	for j := i; j >= 0; j-- {
		name, _, hasValue := strings.Cut(words[j].text, "=")
		subject := f.subject(name)
		passesOn := strings.HasPrefix(name, "--") && subject != plainKey(name)
		isItsValue := j == i || j == i-1 && !hasValue
		switch {
		case !passesOn:
		case isItsValue && f.Subjects[subject] != "":
			return Owner{Program: f.Subjects[subject]}
		case isItsValue && f.LikelySubjects[subject] != "":
			return Owner{Program: f.LikelySubjects[subject], Guessed: true}
		case strings.HasSuffix(name, "args") && f.Subjects[subject] != "":
			// It takes several flags in quotes. Where those ended is no longer known, which matters if the program has gates too.
			return Owner{Program: f.Subjects[subject], Guessed: slices.Contains(f.Others, own.Program)}
		}
		if i-j >= longestPassedList {
			break
		}
	}
	return own
}

// longestPassedList is how many arguments one flag is taken to pass on at most.
const longestPassedList = 50

// readFlag adds the value of a flag to a group.
func (f *finder) readFlag(group *Group, name string, value word) {
	text := nodeFilter.ReplaceAllString(strings.Trim(value.text, "\"' \n"), "")
	if name == EmulatedVersion || name == MinCompatibilityVersion {
		for _, version := range splitVersions(text) {
			group.Versions = append(group.Versions, Setting{Gate: name, Value: version, Place: f.place(name, value.line)})
		}
		return
	}
	// A template's own commas and signs are not those of the list.
	for _, setting := range SplitList(placeholder.ReplaceAllString(text, placeholderMark)) {
		setting.Place = f.place(setting.Gate, value.line)
		group.Settings = append(group.Settings, setting)
	}
}
