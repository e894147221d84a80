- id: lemmary-check
  name: lemmary check
  description: Run precheck and the checks of a Lemmary library.
  entry: lemmary check
  language: python
  # pre-commit passes no deleted file, and deleting an item can break others.
  always_run: true
  pass_filenames: false
