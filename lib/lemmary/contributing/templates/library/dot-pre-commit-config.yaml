# `pre-commit install` turns this on. It runs the Lemmary of your active environment.
repos:
  - repo: local
    hooks:
      - id: lemmary-check
        name: lemmary check
        entry: lemmary check
        language: system
        always_run: true
        pass_filenames: false
