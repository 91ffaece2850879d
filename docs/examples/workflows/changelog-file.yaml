name: Changelog

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

# The repository's settings must also let Actions create pull requests.
permissions:
  contents: write
  pull-requests: write

jobs:
  changelog:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
      - uses: gatelog/gatelog@main # a release's tag starts in seconds
        with:
          command: changelog
          release: ${{ github.ref_name }}
          write: CHANGELOG.md
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_name }}
          BODY: |
            ```release-note
            NONE
            ```
        run: |
          git add CHANGELOG.md
          if git diff --cached --quiet; then
            exit 0
          fi
          git switch --create "changelog-$TAG"
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message "docs: add $TAG to the changelog"
          # A rerun may find the branch or the pull request of the run before.
          git push --force origin HEAD
          if [ -z "$(gh pr list --head "changelog-$TAG" --json number --jq '.[].number')" ]; then
            gh pr create --head "changelog-$TAG" --title "docs: add $TAG to the changelog" --body "$BODY"
          fi
