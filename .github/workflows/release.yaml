name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: write
  pull-requests: read

jobs:
  release:
    runs-on: ubuntu-latest
    env:
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
        with:
          go-version: "1.26"
          cache: false # nothing from another run goes into a release
      - run: make test build dist VERSION="$TAG"

      # The release is a draft until it has its files, so that the Action never finds half of one.
      - name: Publish
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          bin/gatelog changelog --release "$TAG" --artifacts dist --gates=false --publish
          gh release upload "$TAG" dist/* --clobber
          highest=$(git tag --list 'v*' --sort=-version:refname | sed -n '/^v[0-9]*\.[0-9]*\.[0-9]*$/{p;q}')
          latest=false
          [ "$TAG" != "$highest" ] || latest=true
          gh release edit "$TAG" --draft=false --latest="$latest"
