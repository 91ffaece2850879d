package pulls

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/notes/coauthors"
)

// loginOf returns the author's login if their address gives one. Crediting a name as one would mention a stranger.
func loginOf(commit git.Commit) string {
	return cmp.Or(coauthors.LoginIn(commit.MappedEmail), coauthors.LoginIn(commit.AuthorEmail))
}

// fork is the merges from the branches of one OWNER in "Merge pull request #1 from OWNER/branch".
type fork struct {
	owner  string
	merges []*Commit
	// tips are the last commits of those branches.
	tips []git.Commit
}

// creditAuthors takes the credit from each owner that is the project itself or a company. The commits may name the author instead.
func (m messages) creditAuthors(g graph, project string, isBot func(login string) bool) {
	forks := map[string]*fork{}
	for _, c := range g.commits {
		if !c.hint.explicit || c.hint.branch == "" || len(c.Parents) < 2 {
			continue
		}
		owner := strings.ToLower(c.hint.login)
		if forks[owner] == nil {
			forks[owner] = &fork{owner: owner}
		}
		var tip git.Commit
		if last := g.byID[c.Parents[1]]; last != nil {
			tip = last.Commit
		}
		forks[owner].merges = append(forks[owner].merges, c)
		forks[owner].tips = append(forks[owner].tips, tip)
	}
	hasOwnFork := map[string]bool{} // by the author's name
	for _, f := range forks {
		for _, tip := range f.tips {
			hasOwnFork[tip.MappedName] = hasOwnFork[tip.MappedName] || f.isByOwner(tip)
		}
	}
	for owner, f := range forks {
		if owner != strings.ToLower(project) && (isBot(owner) || !f.isShared(hasOwnFork)) {
			continue
		}
		for i, c := range f.merges {
			pr := m[c.hint.number]
			pr.Author = loginOf(f.tips[i])
			m[c.hint.number] = pr
		}
	}
}

// isShared reports whether the commits show that a fork is no one person's.
func (f *fork) isShared(hasOwnFork map[string]bool) bool {
	if slices.ContainsFunc(f.tips, f.isByOwner) {
		return false
	}
	signs, most := 0, 0
	counts := map[string]int{} // of tips, by the author's name and by their address
	for i, tip := range f.tips {
		// Someone who picks or rebases the commits of others is their committer.
		isOwnWork := tip.CommitterEmail == tip.AuthorEmail || tip.CommitterEmail == gitHubsAddress
		isAnothers := isOwnWork && tip.ID != "" && (loginOf(tip) != "" || hasOwnFork[tip.MappedName])
		// Bots push to the project itself, which a clone of a fork or with no remote cannot name.
		if isAnothers || f.employs(tip) || isBranchOfBot(f.merges[i].hint.branch, loginOf(tip)) {
			signs++
		}
		counts[tip.MappedName]++
		counts["<"+tip.MappedEmail]++
		most = max(most, counts[tip.MappedName], counts["<"+tip.MappedEmail])
	}
	// A person's fork has a commit of another's now and then.
	hasMainAuthor := 4*most >= 3*len(f.tips)
	return 4*signs > len(f.tips) || !hasMainAuthor || companyName.MatchString(f.owner)
}

var companyName = regexp.MustCompile(`-(?:team|inc|corp|labs|org|forks?)$`)

// recheckForks asks the history around a range about each fork whose commits in it are by nobody like its owner.
// One merge seldom shows that a fork is a company's.
func (f *Finder) recheckForks(l *Landed) error {
	if !l.OnlyMessages {
		return nil
	}
	for i, merge := range l.Merges {
		c := l.byID[merge.Commit]
		isFork := merge.CarriedBy == 0 && merge.Author != "" && merge.Author == c.hint.login && len(c.Parents) > 1
		if !isFork || l.byID[c.Parents[1]] == nil || f.in.Conventions.IsBot(merge.Author) {
			continue
		}
		if (&fork{owner: strings.ToLower(merge.Author)}).isByOwner(l.byID[c.Parents[1]].Commit) {
			continue
		}
		if err := f.readOtherBranches(l); err != nil {
			return err
		}
		if pr, found := f.others.pulls[merge.Number]; found && pr.Title == merge.Title {
			l.Merges[i].Author = pr.Author
		}
	}
	return nil
}

// isByOwner reports whether the name or the address of a commit's author is much like the fork's.
func (f *fork) isByOwner(commit git.Commit) bool {
	if login := loginOf(commit); login != "" {
		return strings.EqualFold(login, f.owner)
	}
	const shortest = 3 // letters that say anything
	mailbox, _, _ := strings.Cut(commit.AuthorEmail, "@")
	words := strings.FieldsFunc(strings.ToLower(commit.AuthorName+" "+mailbox), func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.EqualFold(mailbox, f.owner) || slices.ContainsFunc(words, func(word string) bool {
		return len(word) >= shortest && (strings.Contains(f.owner, word) || strings.Contains(word, f.owner))
	})
}

// employs reports whether an author's address is at the fork's owner, as dev@acme.example is for acme-labs.
func (f *fork) employs(commit git.Commit) bool {
	const shortest = 3
	_, domain, _ := strings.Cut(strings.ToLower(commit.AuthorEmail), "@")
	labels := strings.Split(domain, ".")
	return coauthors.LoginIn(commit.AuthorEmail) == "" && slices.ContainsFunc(labels[:len(labels)-1], func(label string) bool {
		return len(label) >= shortest && (label == f.owner || strings.HasPrefix(f.owner, label+"-") || len(label) > shortest && strings.HasPrefix(f.owner, label))
	})
}

// isBranchOfBot reports whether the login is a bot's and names the branch, as in "dependabot/go_modules/a".
func isBranchOfBot(branch, login string) bool {
	name, isBot := strings.CutSuffix(login, "[bot]")
	return isBot && strings.HasPrefix(branch, name+"/")
}
