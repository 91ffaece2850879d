name: Feature gates

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  security-events: write
  actions: read # upload-sarif needs it in a private repository

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
      - uses: gatelog/gatelog@main # a release's tag starts in seconds
        with:
          command: lint
          sarif-file: gatelog.sarif
          fail-on: never # code scanning has a check of its own, which fails only for new alerts
      - uses: github/codeql-action/upload-sarif@8aad20d150bbac5944a9f9d289da16a4b0d87c1e # v4.36.2
        with:
          sarif_file: gatelog.sarif
          category: gatelog
