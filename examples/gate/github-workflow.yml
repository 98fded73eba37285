# Copy to .github/workflows/ in your agent's repository, and set the variables TOURMART_REPOSITORY and TOURMART_REF.
name: Release gate

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4

      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.TOURMART_REPOSITORY }}
          ref: ${{ vars.TOURMART_REF }}
          path: tourmart

      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Build TourMart
        run: npm ci
        working-directory: tourmart

      # Start the candidate here, at the address that the plan gives for it.

      - name: Gate the candidate
        env:
          AGENT_KEY: ${{ secrets.AGENT_KEY }}
        run: >-
          tourmart/dist/bin/tourmart.js gate gate.yaml --artifact "$GITHUB_SHA"
          --out results/gate.html --junit results/gate.xml --markdown results/gate.md

      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('results/gate.md') != '' }}
        run: cat results/gate.md >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: release-gate
          path: results
