#!/usr/bin/env bash
# Lets the git that gatelog runs read the checkout and its remote. The settings are
# only in this step's environment, so nothing is stored and no later step has them.

set_for_git() {
	local count="${GIT_CONFIG_COUNT:-0}"
	export "GIT_CONFIG_KEY_$count=$1" "GIT_CONFIG_VALUE_$count=$2" "GIT_CONFIG_COUNT=$((count + 1))"
}

# In a container job another user owns the checkout, and actions/checkout trusts it only for itself.
checkout=$(cd -- "${INPUT_DIRECTORY:-.}" 2>/dev/null && pwd -P) || checkout=
while [ -n "$checkout" ] && [ ! -e "$checkout/.git" ]; do
	checkout="${checkout%/*}"
done
[ -z "$checkout" ] || set_for_git safe.directory "$checkout"

# A sparse checkout lacks old files, and a shallow one the base commit. Git asks for the token
# only if the server wants one and the checkout has kept none. The empty value turns off any helper that would save it.
if [ -n "${GITHUB_TOKEN:-}" ] && [ -n "${GITHUB_SERVER_URL:-}" ]; then
	set_for_git "credential.$GITHUB_SERVER_URL.helper" ""
	# shellcheck disable=SC2016 # git's own shell reads the variable
	set_for_git "credential.$GITHUB_SERVER_URL.helper" '!answer() { printf "username=x-access-token\npassword=%s\n" "$GITHUB_TOKEN"; }; answer'
fi
