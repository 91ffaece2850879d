// Package coauthors reads the people whom a commit's message names beside its author.
package coauthors

import "regexp"

// Person is a co-author. The login is empty unless the address gives one.
type Person struct{ Name, Address, Login string }

var trailer = regexp.MustCompile(`(?im)^Co-authored-by: *(.*?) *<((?:\d+\+)?([^@<>\s]+)@users\.noreply\.github\.com|[^<>\s]+)>`)

// In returns those of a message, in its order.
func In(message string) []Person {
	var people []Person
	for _, match := range trailer.FindAllStringSubmatch(message, -1) {
		people = append(people, Person{Name: match[1], Address: match[2], Login: match[3]})
	}
	return people
}
