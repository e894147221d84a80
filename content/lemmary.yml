rules:
  no-check: error
