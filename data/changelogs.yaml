# What `gatelog init` takes for granted when it learns the form of a project's changelog.

# A changelog is a Markdown file, or a folder of them, whose name starts with one of these.
names: [changelog, changes, history, news, releasenotes, release-notes, release_notes, releases]
# It lies in one of these folders.
folders: [., docs, doc]

# A heading has the first meaning of which it has a word. "rest" takes what has no section of its own.
headings:
  - {meaning: contributors, words: [contributors, committers, authors, thanks]}
  - {meaning: highlights, words: [highlights]}
  - {meaning: known-issues, words: [known]}
  - {meaning: urgent, words: [breaking, urgent, required, incompatible]}
  - {meaning: deprecation, words: [deprecation, deprecations, deprecated]}
  - {meaning: dependency, words: [dependencies, dependency, deps]}
  - {meaning: documentation, words: [documentation, docs, doc]}
  - {meaning: rest, words: [misc, miscellaneous, other, others, all, changed, uncategorized]}
  - {meaning: bug, words: [bug, bugs, bugfix, bugfixes, fix, fixes, fixed]}
  - {meaning: feature, words: [feat, feature, features, added, enhancement, enhancements]}
  - {meaning: cleanup, words: [chore, chores, cleanup, maintenance]}
