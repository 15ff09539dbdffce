# Before the first merge, in the repository's settings:
#   1. Make an environment named accord-archive, and allow only the MAIN_BRANCH branch to deploy to it.
#   2. Give it a secret named ACCORD_ARCHIVE_KEY, with the contents of the private key file.
#   3. Under Pages, choose GitHub Actions as the source.
name: Decision records

on:
  pull_request:
  push:
    branches: [MAIN_BRANCH]

permissions: {}

# On MAIN_BRANCH, one run at a time, and none is cancelled while it seals.
concurrency:
  group: accord-archive-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  ACCORD_ARCHIVE_SOURCE: "INSTALL_FROM"

jobs:
  check:
    name: Check
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Install
        run: pipx install "$ACCORD_ARCHIVE_SOURCE"
      - name: Check the decision logs
        run: accord-archive check --since-ref "$BASE" --allow-empty --format github --summary "$GITHUB_STEP_SUMMARY"
      - name: Check that the archive only grew
        if: ${{ !cancelled() }}
        run: accord-archive verify --since-ref "$BASE"

  seal:
    name: Seal
    if: github.event_name == 'push' && github.ref == 'refs/heads/MAIN_BRANCH'
    runs-on: ubuntu-latest
    environment: accord-archive
    permissions:
      contents: write # to push the archive back
    steps:
      - uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2
        with:
          ref: MAIN_BRANCH # its tip, which has what the run before this one sealed
          persist-credentials: false
      - name: Install
        run: pipx install "$ACCORD_ARCHIVE_SOURCE"
      - name: Seal, and build the site
        env:
          ACCORD_ARCHIVE_KEY: ${{ secrets.ACCORD_ARCHIVE_KEY }}
        run: accord-archive build --allow-empty --archive archive --site build/site
      - name: Push the archive back
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git config credential.helper '!gh auth git-credential'
          git add --force archive
          if ! git diff --cached --quiet; then
            git commit --message "Seal decision records"
            git push origin HEAD:MAIN_BRANCH || { git pull --rebase origin MAIN_BRANCH && git push origin HEAD:MAIN_BRANCH; }
          fi
      - uses: actions/upload-pages-artifact@56afc609e74202658d3ffba0e8f6dda462b719fa # v3.0.1
        with:
          path: build/site

  deploy:
    name: Deploy
    needs: seal
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    permissions:
      pages: write # to publish the site
      id-token: write # to show Pages which run it comes from
    steps:
      - id: pages
        uses: actions/deploy-pages@d6db90164ac5ed86f2b6aed7e0febac5b3c0c03e # v4.0.5
