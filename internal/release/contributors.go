package release

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/english"
)

// addContributors lists the authors of all that landed, with a note or without.
func (b *builder) addContributors(context.Context) error {
	if !b.request.Contributors {
		return nil
	}
	past, err := b.Landed.PastBefore(b.Range.From)
	if err != nil {
		return err
	}
	logins, changes := b.changesByAuthor()
	b.Parts.Contributors = []changelog.Contributor{}
	for _, key := range slices.Sorted(maps.Keys(logins)) {
		contributor := changelog.Contributor{Login: logins[key], PRs: []int{}, First: past.Lacks(key, changes[key])}
		for _, ref := range changes[key] {
			if ref.PR != 0 {
				contributor.PRs = append(contributor.PRs, ref.PR)
			}
		}
		slices.Sort(contributor.PRs)
		b.Parts.Contributors = append(b.Parts.Contributors, contributor)
	}
	return nil
}

// changesByAuthor returns each person's login and changes, by the login in lower case.
func (b *builder) changesByAuthor() (logins map[string]string, changes map[string][]changelog.Ref) {
	isFiltered := map[string]bool{}
	for _, merge := range b.Parts.Input.Merges {
		isFiltered[merge.Commit] = merge.Filtered
	}
	logins, changes = map[string]string{}, map[string][]changelog.Ref{}
	unknown := 0
	merges, _ := b.Landed.WithCommits()
	for _, merge := range merges {
		switch login := b.authorOf(merge); {
		case isFiltered[merge.Commit], login == deletedUser, b.Parts.Conventions.IsBot(login):
		case login == "":
			unknown++
		default:
			key := strings.ToLower(login)
			logins[key] = login
			changes[key] = append(changes[key], merge.Ref())
		}
	}
	if unknown > 0 {
		b.project.Log.Warnf("the contributors lack the authors of %s, whose commits name no login", english.Count(unknown, "change"))
	}
	return logins, changes
}

// deletedUser is the login that GitHub shows for an account that is gone.
const deletedUser = "ghost"

// authorOf credits a bot's backport to the author of its original. For a bot that stands for nobody it returns the bot.
func (b *builder) authorOf(merge changelog.Merge) string {
	conventions := b.Parts.Conventions
	if merge.Author != "" && !conventions.IsBot(merge.Author) {
		return merge.Author
	}
	originals := merge.BackportOf()
	at := slices.IndexFunc(b.Landed.Pulls, func(p changelog.PullRequest) bool { return slices.Contains(originals, p.Number) && p.Author != "" })
	if at >= 0 {
		return b.Landed.Pulls[at].Author
	}
	return cmp.Or(conventions.AuthorOf(merge), merge.Author)
}
