name: Pages

on:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install
        run: pip install -r requirements.txt

      - uses: actions/cache@v5
        with:
          path: ~/.cache/lemmary
          key: lemmary-${{ github.sha }}
          restore-keys: lemmary-

      - name: Check
        run: lemmary check --format github

      - name: Build
        run: mkdocs build

      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  # The only job that can write runs none of the library's code.
  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
