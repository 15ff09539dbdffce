# Before the first merge, in the repository's settings:
#   1. Make an environment named accord-archive, and allow only the MAIN_BRANCH branch to deploy to it.
#   2. Give it a secret named ACCORD_ARCHIVE_KEY, with the contents of the private key file.
#   3. Under Pages, choose GitHub Actions as the source. Anybody can read that site, even if the repository
#      is private. So a private one deploys only once you add a repository variable PUBLISH_DECISIONS = true.
#   4. If MAIN_BRANCH is protected, the workflow's own token cannot push the archive to it. Make a GitHub App
#      that may write contents, install it here, and put it on the ruleset's bypass list. Give the environment
#      a variable APP_CLIENT_ID and a secret APP_PRIVATE_KEY.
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
      BASE: refs/remotes/origin/${{ github.base_ref }} # its tip; the event's base.sha can lag
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Install
        run: pipx install "$ACCORD_ARCHIVE_SOURCE"
      - name: Merge what the target has gained meanwhile
        run: git -c user.name=CI -c user.email=ci@example.invalid merge --no-edit "$BASE"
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
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: MAIN_BRANCH # its tip, which has what the run before this one sealed
          persist-credentials: false
      - name: Install
        run: pipx install "$ACCORD_ARCHIVE_SOURCE"
      - name: Seal, and build the site
        env:
          ACCORD_ARCHIVE_KEY: ${{ secrets.ACCORD_ARCHIVE_KEY }}
        run: accord-archive build --allow-empty --archive ARCHIVE_FOLDER --site SITE_FOLDER
      - id: app
        if: vars.APP_CLIENT_ID != ''
        uses: actions/create-github-app-token@1b10c78c7865c340bc4f6099eb2f838309f1e8c3 # v3.1.1
        with:
          client-id: ${{ vars.APP_CLIENT_ID }}
          private-key: ${{ secrets.APP_PRIVATE_KEY }}
          permission-contents: write
      - name: Push the archive back
        env:
          GH_TOKEN: ${{ steps.app.outputs.token || github.token }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git config credential.helper '!gh auth git-credential'
          git add --force ARCHIVE_FOLDER
          if ! git diff --cached --quiet; then
            git commit --message "Seal decision records [skip ci]"
            git push origin HEAD:MAIN_BRANCH || { git pull --rebase origin MAIN_BRANCH && git push origin HEAD:MAIN_BRANCH; }
          fi
      - name: Say why the site is not deployed
        if: github.event.repository.visibility != 'public' && vars.PUBLISH_DECISIONS != 'true'
        run: echo "::notice::This repository is not public, and its site would be. To deploy it, set the repository variable PUBLISH_DECISIONS to true."
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: SITE_FOLDER
          include-hidden-files: true # the archive's .gitattributes is one of its files

  deploy:
    name: Deploy
    needs: seal
    if: github.event.repository.visibility == 'public' || vars.PUBLISH_DECISIONS == 'true'
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    permissions:
      pages: write # to publish the site
      id-token: write # to show Pages which run it comes from
    steps:
      - id: pages
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
