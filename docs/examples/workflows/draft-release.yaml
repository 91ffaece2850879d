name: Draft release

on:
  push:
    branches: [main]

permissions:
  contents: write
  pull-requests: read

# Two runs at once could each create a draft.
concurrency:
  group: draft-release-${{ github.ref }}

jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
      - uses: gatelog/gatelog@main # a release's tag starts in seconds
        with:
          command: changelog
          release: next
          publish: true
