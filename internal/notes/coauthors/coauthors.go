// Package coauthors reads the people whom a commit's message names beside its author.
package coauthors

import "regexp"

// Person is a co-author. The login is empty unless the address gives one.
type Person struct{ Name, Address, Login string }

var (
	trailer = regexp.MustCompile(`(?im)^Co-authored-by: *(.*?) *<([^<>\s]+)>`)
	noreply = regexp.MustCompile(`(?i)^(?:\d+\+)?([^@]+)@users\.noreply\.github\.com$`)
)

// In returns those of a message, in its order.
func In(message string) []Person {
	var people []Person
	for _, match := range trailer.FindAllStringSubmatch(message, -1) {
		people = append(people, Person{Name: match[1], Address: match[2], Login: LoginIn(match[2])})
	}
	return people
}

// LoginIn returns the login in one of the addresses that GitHub gives its users, and "" for any other address.
func LoginIn(address string) string {
	match := noreply.FindStringSubmatch(address)
	if match == nil {
		return ""
	}
	return match[1]
}
