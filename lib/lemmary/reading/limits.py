"""What the reader accepts. docs/settings.md lists the same figures."""

FILE_BYTES = 1_000_000
FORMULA_CHARACTERS = 20_000
FORMULA_NESTING = 60
MACRO_EXPANSIONS = 2_000
MACRO_GROWTH_PER_FILE = 2_000_000
YAML_DEPTH = 30
