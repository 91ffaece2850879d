#!/usr/bin/env bash
# Puts gatelog into $RUNNER_TEMP/gatelog-action: a release if the Action's ref is one, and else a build of this source.
set -euo pipefail

# The runner keeps an Action in _actions/OWNER/NAME/REF. Inside another composite
# Action only that path tells, since github.action_ref is then the outer one's.
owner='' name='' version=''
action_path="${GITHUB_ACTION_PATH//\\//}"
[[ $action_path != */_actions/* ]] || IFS=/ read -r owner name version <<<"${action_path##*/_actions/}"
version="${version%/}"

repository="${GITHUB_SERVER_URL:-}/$owner/$name"
downloads="${INPUT_DOWNLOAD_URL:-$repository/releases/download}"
downloads="${downloads%/}"
# Releases of another repository go with that repository's tags.
[[ $downloads != */releases/download ]] || repository="${downloads%/releases/download}"
release_name='^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$'
commit_or_moving_tag='^([0-9a-f]{40}|v[0-9]+(\.[0-9]+)?)$'

build_instead() {
	echo "Building gatelog from source, since $1."
	command -v go >/dev/null || install_go
	GOTOOLCHAIN=auto GOWORK=off GOOS='' GOARCH='' go build -C "$GITHUB_ACTION_PATH" -mod=readonly -buildvcs=false -o "$PWD/" ./cmd/gatelog
	exit 0
}

# This Go is only for the build, so the job's later steps do not see it.
install_go() {
	local base="${GO_DOWNLOAD_BASE_URL:-https://dl.google.com/go}" file
	file="go$(awk '$1 == "go" { print $2 }' "$GITHUB_ACTION_PATH/go.mod").$system-$processor.$format"
	if [ "$(get "$base/$file" "$file")" != 200 ] || [ "$(get "$base/$file.sha256" go.sha256)" != 200 ] || [ "$(sum_of "$file")" != "$(cat go.sha256)" ]; then
		fail "There is no Go to build gatelog with, and $file could not be downloaded whole. Run actions/setup-go first, or pin the Action to a release."
	fi
	unpack "$file" go
	PATH="$PWD/go/bin:$PATH"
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

# Saves an address as a file, and prints the status. A private host's sign-in page comes with 200, and prints "page".
get() {
	local reply
	reply=$(curl --silent --show-error --location --retry 3 --connect-timeout 10 --max-time 300 \
		--write-out '%{http_code} %{content_type}' --output "$2" --url "$1") || reply=none
	[[ $reply != "200 text/html"* ]] || reply=page
	echo "${reply%% *}"
}

# A file that is not there may belong to a release that is still being made. Any other fault is an error.
download() {
	local status
	status=$(get "$downloads/$version/$1" "$1")
	[ "$status" != 404 ] || build_instead "the release $version has no $1"
	[ "$status" != page ] || build_instead "the host of the releases answers with a web page, as one does that wants a sign-in"
	[ "$status" = 200 ] || fail "Could not download $1 of gatelog $version (status: $status). Run the job again, or check the input download-url."
}

# Takes a file or a folder out of an archive.
unpack() {
	if [ "$format" = zip ]; then unzip -qo "$1" "$2*"; else tar -xzf "$1" "$2"; fi
}

# The file is read from standard input, since these programs mark a name that has a backslash.
sum_of() {
	if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d' ' -f1
}

mkdir -p "$RUNNER_TEMP/gatelog-action"
cd "$RUNNER_TEMP/gatelog-action"

case "${RUNNER_OS:-}" in
Windows) system=windows format=zip ;;
macOS) system=darwin format=tar.gz ;;
*) system=linux format=tar.gz ;;
esac
case "${RUNNER_ARCH:-}" in
X64) processor=amd64 ;;
ARM64) processor=arm64 ;;
X86) processor=386 ;;
*) processor=armv6l ;;
esac

if [[ $version =~ $commit_or_moving_tag ]]; then
	version=$(release_at "$version") || version=
fi
[[ $version =~ $release_name ]] || build_instead "the Action's ref is no release"
[[ $processor == *64 ]] || build_instead "releases are only for X64 and ARM64"
archive="gatelog_${version}_${system}_$processor.$format"

download checksums.txt
download "$archive"
expected=$(awk -v name="$archive" '$2 == name { print $1 }' checksums.txt)
actual=$(sum_of "$archive")
if [ "$actual" != "$expected" ]; then
	fail "The SHA-256 sum of $archive is $actual, which is not what the release's checksums.txt says. Nothing of it was run."
fi

unpack "$archive" gatelog
echo "Downloaded gatelog $version, and checked its sum."
