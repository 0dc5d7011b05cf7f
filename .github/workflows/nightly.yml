name: Nightly

on:
  schedule:
    # Early in the UTC day, so that a run which GitHub starts hours late is still created on the same date.
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      start_date:
        description: First day, as YYYY-MM-DD. Leave both dates empty for yesterday.
        type: string
      end_date:
        description: The day after the last day, as YYYY-MM-DD.
        type: string
      resume:
        description: Build only what is missing or stale.
        type: boolean

permissions:
  actions: read
  contents: read

# One group for every branch and trigger, because they all write to one warehouse.
concurrency:
  group: nightly
  cancel-in-progress: false

jobs:
  build:
    # A repository that has no warehouse, such as a fork, should not fail every night.
    if: vars.PGHOST != '' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip

      # The clock would give a retry another date. The time of the first attempt never changes.
      - name: Look up the first attempt
        id: first_attempt
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          created_at=$(gh api "repos/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID/attempts/1" --jq .created_at)
          echo "created_at=$created_at" >> "$GITHUB_OUTPUT"

      - name: Choose the window
        id: window
        env:
          CREATED_AT: ${{ steps.first_attempt.outputs.created_at }}
          START_DATE: ${{ inputs.start_date }}
          END_DATE: ${{ inputs.end_date }}
          RESUME: ${{ inputs.resume }}
        run: |
          vars=$(python scripts/nightly_vars.py)
          echo "vars=$vars" >> "$GITHUB_OUTPUT"

      - run: make install

      - name: Build
        id: build
        env:
          WINDOW_VARS: ${{ steps.window.outputs.vars }}
          PGHOST: ${{ vars.PGHOST }}
          PGPORT: ${{ vars.PGPORT || 5432 }}
          PGDATABASE: ${{ vars.PGDATABASE || 'postgres' }}
          PGUSER: ${{ vars.PGUSER || 'postgres' }}
          PGPASSWORD: ${{ secrets.PGPASSWORD }}
        run: |
          : "${PGHOST:?Set the repository variable PGHOST. See docs/scheduling.md.}"
          .venv/bin/dbt build --target postgres --vars "$WINDOW_VARS"
