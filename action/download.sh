#!/usr/bin/env bash
# Puts a release of gatelog into $RUNNER_TEMP/gatelog-action. Where the Action's
# ref is no release, it sets the outputs that have gatelog built instead.
set -euo pipefail

repository="${GITHUB_SERVER_URL:-}/${ACTION_REPOSITORY:-}"
downloads="${INPUT_DOWNLOAD_URL:-$repository/releases/download}"
downloads="${downloads%/}"
# Releases of another repository go with that repository's tags.
[[ $downloads != */releases/download ]] || repository="${downloads%/releases/download}"
release_name='^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$'
commit_or_moving_tag='^([0-9a-f]{40}|v[0-9]+(\.[0-9]+)?)$'

build_instead() {
	echo "Building gatelog from source, since $1."
	echo build=true >>"$GITHUB_OUTPUT"
	command -v go >/dev/null || echo needs-go=true >>"$GITHUB_OUTPUT"
	exit 0
}

fail() {
	echo "::error::$1"
	exit 1
}

# Prints the release whose tag is at the same commit as a ref, if there is one. A final release comes first.
release_at() {
	GIT_TERMINAL_PROMPT=0 git ls-remote --tags "$repository" | awk -v ref="$1" '
		{ sub("^refs/tags/", "", $2); sub(/\^\{\}$/, "", $2); commit[$2] = $1 }
		END {
			wanted = (ref in commit) ? commit[ref] : ref
			for (tag in commit) if (commit[tag] == wanted) print tag
		}' | grep -E "$release_name" | LC_ALL=C sort -t- -k2 | sed -n 1p
}

# A file that is not there may belong to a release that is still being made. Any other fault is an error.
download() {
	local status
	status=$(curl --silent --show-error --location --retry 3 --connect-timeout 10 --max-time 120 \
		--write-out '%{http_code}' --output "$1" --url "$downloads/$version/$1") || status=none
	[ "$status" != 404 ] || build_instead "the release $version has no $1"
	[ "$status" = 200 ] || fail "Could not download $1 of gatelog $version (status: $status). Run the job again, or check the input download-url."
}

# The file is read from standard input, since these programs mark a name that has a backslash.
sum_of() {
	if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d' ' -f1
}

mkdir -p "$RUNNER_TEMP/gatelog-action"
cd "$RUNNER_TEMP/gatelog-action"

version="${ACTION_REF:-}"
if [[ $version =~ $commit_or_moving_tag ]]; then
	version=$(release_at "$version") || version=
fi
[[ $version =~ $release_name ]] || build_instead "the Action's ref is no release"

case "$RUNNER_OS" in
Windows) system=windows format=zip ;;
macOS) system=darwin format=tar.gz ;;
*) system=linux format=tar.gz ;;
esac
case "$RUNNER_ARCH" in
X64) processor=amd64 ;;
ARM64) processor=arm64 ;;
*) build_instead "releases are only for X64 and ARM64" ;;
esac
archive="gatelog_${version}_${system}_$processor.$format"

download checksums.txt
download "$archive"
expected=$(awk -v name="$archive" '$2 == name { print $1 }' checksums.txt)
actual=$(sum_of "$archive")
if [ "$actual" != "$expected" ]; then
	fail "The SHA-256 sum of $archive is $actual, which is not what the release's checksums.txt says. Nothing of it was run."
fi

if [ "$format" = zip ]; then
	unzip -qo "$archive" gatelog.exe
else
	tar -xzf "$archive" gatelog
fi
echo "Downloaded gatelog $version, and checked its sum."
