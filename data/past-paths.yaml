# Files that describe the past or a plan, and so are not held to today's gates. A pattern
# matches the name of a file or of any folder above it, in any letter case.

# Changelogs and their fragments
- "*changelog*"
- changes
- changes.md
- .changes
- .chloggen
- "*release?note*"
- "*releasenote*"
- history.md
- news*
# Design documents
- keps
- geps
- rfcs
- adr
- adrs
- "*proposal*"
- design
- designs
- design?doc*
- enhancements
# Blog posts
- blog*
- posts
- _posts
# Docs and manifests of an older version, and guides from one version to another
- v[0-9]*.[0-9]*
- "[0-9]*.[0-9]"
- "[0-9]*.[0-9][0-9]"
- version-[0-9v]*
- release-[0-9v]*
- versioned_docs
- archive*
# Test data, and other projects' files
- test?data
- fixtures
- golden
- "*.golden"
- third_party
