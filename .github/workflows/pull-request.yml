# A pull request's code runs here, so this job has no secrets and can write nothing.
name: Pull request

on: pull_request

permissions:
  contents: read

concurrency:
  group: pull-request-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          # The merge commit, and its first parent to compare with.
          fetch-depth: 2
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install
        id: install
        run: pip install -r requirements.txt

      # Restored and never saved: only main's results are reused.
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cache/lemmary
          key: lemmary-${{ github.event.pull_request.base.sha }}
          restore-keys: lemmary-

      - name: Check
        run: lemmary check --format github

      - name: Report
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: lemmary diff HEAD^1 >> "$GITHUB_STEP_SUMMARY"

      # After the verdict and the report, because mkdocs.yml can name hooks that run unconfined.
      - name: Build the preview
        id: preview
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: mkdocs build --no-directory-urls
        env:
          LEMMARY_FAIL_ON_ERROR: "false"

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.preview.outcome == 'success' }}
        with:
          name: preview
          path: site
          retention-days: 14
