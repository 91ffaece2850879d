name: gatelog

on:
  pull_request:
    # The note is in the description and the labels, so those count as changes.
    types: [opened, edited, synchronize, reopened, labeled, unlabeled]
  merge_group:

permissions:
  contents: read
  pull-requests: write # only for the comment

# There is no concurrency group, since that cancels runs. An edit keeps the commit, so a required check could read a cancelled one.
jobs:
  release-note:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: gatelog/gatelog@main # a release's tag starts in seconds
        with:
          comment: true
