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

// participant is someone who took part in a release.
type participant struct {
	login string
	// authored are their own changes, and joined those that name them as a co-author. names are what those call them.
	authored, joined []changelog.Ref
	names            []string
}

// addContributors lists the authors and the co-authors of all that landed, with a note or without.
func (b *builder) addContributors(context.Context) error {
	if !b.request.Contributors {
		return nil
	}
	past, err := b.Landed.PastBefore(b.Range.From)
	if err != nil {
		return err
	}
	people := b.participants()
	b.Parts.Contributors = []changelog.Contributor{}
	for _, key := range slices.Sorted(maps.Keys(people)) {
		person := people[key]
		isNew := past.Lacks(key, person.authored) && !slices.ContainsFunc(person.names, past.Knows)
		numbers := []int{}
		for _, ref := range slices.Concat(person.authored, person.joined) {
			if ref.PR != 0 {
				numbers = append(numbers, ref.PR)
			}
		}
		slices.Sort(numbers)
		b.Parts.Contributors = append(b.Parts.Contributors, changelog.Contributor{Login: person.login, PRs: slices.Compact(numbers), First: isNew})
	}
	return nil
}

// participants returns the people by their logins in lower case.
func (b *builder) participants() map[string]*participant {
	isFiltered := map[string]bool{}
	for _, merge := range b.Parts.Input.Merges {
		isFiltered[merge.Commit] = merge.Filtered
	}
	people := map[string]*participant{}
	find := func(login string) *participant {
		key := strings.ToLower(login)
		people[key] = cmp.Or(people[key], &participant{login: login})
		return people[key]
	}
	unknown := 0
	coAuthors := b.Landed.CoAuthors()
	merges, _ := b.Landed.WithCommits()
	for _, merge := range merges {
		if isFiltered[merge.Commit] {
			continue
		}
		login := b.authorOf(merge)
		if login == "" {
			unknown++
		}
		author := find(login)
		author.authored = append(author.authored, merge.Ref())
		for _, named := range coAuthors[merge.Ref()] {
			other := find(named.Login)
			other.joined = append(other.joined, merge.Ref())
			other.names = append(other.names, named.Name)
		}
	}
	if unknown > 0 {
		b.project.Log.Warnf("the contributors lack the authors of %s, whose commits name no login", english.Count(unknown, "change"))
	}
	maps.DeleteFunc(people, func(key string, _ *participant) bool {
		return key == "" || key == deletedUser || b.Parts.Conventions.IsBot(key)
	})
	return people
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
