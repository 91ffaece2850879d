#!/bin/sh
# Builds the history of a made-up project, v1.4.0 to v1.5.0, in the folder $1.
set -eu
mkdir -p "$1/pkg/features"
cd "$1"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_DATE=2026-01-05T12:00:00Z GIT_COMMITTER_DATE=2026-01-05T12:00:00Z
export GIT_AUTHOR_NAME=dev-a GIT_COMMITTER_NAME=dev-a GIT_AUTHOR_EMAIL=dev-a@example.com GIT_COMMITTER_EMAIL=dev-a@example.com
git init -q -b main
git remote add origin https://github.com/example/widgets

# entry VERSION STAGE DEFAULT [locked]
entry() {
	printf '\t\t{Version: version.MustParse("%s"), Default: %s, PreRelease: featuregate.%s%s},\n' "$1" "$3" "$2" "${4:+, LockToDefault: true}"
}

# gate NAME KEP DESCRIPTION ENTRIES adds to the two halves of features.go.
gate() {
	constants=$(printf '%s\n\n\t// owner: @dev-a\n\t// kep: https://github.com/example/widgets/issues/%s\n\t//\n\t// %s\n\t%s featuregate.Feature = "%s"' "$constants" "$2" "$3" "$1" "$1")
	entries=$(printf '%s\n\t%s: {\n%s\n\t},' "$entries" "$1" "$4")
}

write_gates() {
	constants='' entries=''
	[ -z "$batch" ] || gate BatchResize 31 "Resizes many widgets in one request." "$batch"
	[ -z "$legacy" ] || gate LegacyNames 2 "Accepts widget names with capitals." "$legacy"
	gate StrictSchemas 9 "Refuses widgets with unknown fields." "$strict"
	gate WidgetCache 17 "Serves widget reads from memory." "$cache"
	cat >pkg/features/features.go <<-END
		package features

		import (
		$(printf '\t"%s"\n' k8s.io/apimachinery/pkg/util/version k8s.io/component-base/featuregate)
		)

		const (${constants#?}
		)

		var gates = map[featuregate.Feature]featuregate.VersionedSpecs{$entries
		}
	END
}

write_module() {
	printf 'module example.com/widgets\n\ngo 1.26\n\nrequire k8s.io/component-base %s\n' "$1" >go.mod
}

# merge NUMBER AUTHOR KIND SIG TITLE NOTE
merge() {
	write_gates
	git checkout -q -b "change-$1"
	git add -A
	git commit -q --allow-empty -m "$5"
	git checkout -q main
	# shellcheck disable=SC2016 # the backticks are Markdown
	git merge -q --no-ff "change-$1" -m "$(printf 'Merge pull request #%s from %s/change-%s\n\n%s\n\n/kind %s\n/sig %s\n\n```release-note\n%s\n```' "$1" "$2" "$1" "$5" "$3" "$4" "$6")"
	git branch -q -d "change-$1"
}

batch=''
legacy=$(entry 1.1 Beta true && entry 1.2 GA true locked)
strict=$(entry 1.2 Alpha false && entry 1.3 Beta true)
cache=$(entry 1.4 Alpha false)
write_gates
write_module v0.35.0
git add -A
git commit -q -m "Start"
git tag v1.4.0

cache=$(entry 1.4 Alpha false && entry 1.5 Beta true)
merge 41 dev-a feature api-machinery "Promote WidgetCache" "Promoted the \`WidgetCache\` feature gate to beta. It is now on by default."
merge 42 dev-b bug node "Fix the resize race" "Fixed a crash when a widget was deleted during a resize."
batch=$(entry 1.5 Alpha false)
merge 43 dev-c feature node "Add batch resizing" "Added \`widgetctl resize --all\`, behind the alpha \`BatchResize\` feature gate."
merge 44 dev-b cleanup testing "Tidy the test helpers" NONE
strict=$(entry 1.2 Alpha false && entry 1.3 Beta true && entry 1.5 GA true locked)
merge 45 dev-a api-change api-machinery "Graduate StrictSchemas" "Action required: \`StrictSchemas\` is GA and can no longer be turned off. Remove unknown fields from your widgets first."
legacy=''
write_module v0.36.0
merge 46 dev-c cleanup cli "Remove LegacyNames" "Removed the \`LegacyNames\` feature gate."
git tag v1.5.0
