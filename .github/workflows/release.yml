name: Release

# Opens a version pull request while changesets are waiting, and publishes once that is merged.
on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]

concurrency: release

permissions:
  contents: write
  pull-requests: write
  # Trusted publishing: npm takes this job's identity in place of a token.
  id-token: write

jobs:
  release:
    # Provenance names the head of main, so only a run that tested that very commit may publish.
    if: >-
      github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push' &&
      github.event.workflow_run.head_sha == github.sha
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          # Trusted publishing needs npm 11.5.1, which Node 24 has and Node 22 lacks.
          node-version: 24
      - run: pnpm install --frozen-lockfile
      - id: changesets
        uses: changesets/action@v1
        with:
          version: pnpm run version-packages
          publish: pnpm run release
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"
      - name: Attach the bundles to their releases
        if: steps.changesets.outputs.published == 'true'
        run: |
          pnpm run bundle
          for app in archon-mcp vcon-server; do
            gh release upload "@strongroom/$app@$(jq -r .version "apps/$app/package.json")" "dist/$app.mcpb"
          done
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
