package github

import (
	"fmt"
	"net/http"
)

// writeTries is how often a comment or a release is written before giving up.
// A write that failed may still have happened, so each try starts by looking for it.
const writeTries = 2

// maxListPages bounds that search.
const maxListPages = 100

var errTooManyPages = fmt.Errorf("the list is over the limit of %d pages", maxListPages)

// isRefusedWrite counts 404 as well as 403, since GitHub answers either to a token that lacks a permission.
func isRefusedWrite(err error) bool {
	return hasStatus(err, http.StatusForbidden) || hasStatus(err, http.StatusNotFound)
}

// explainWrite names the permission that a refused write needs.
func explainWrite(err error, permission string) error {
	if isRefusedWrite(err) {
		return fmt.Errorf("the token may not write here; it needs %q, which a fork's pull request never has", permission)
	}
	return plain(err)
}
