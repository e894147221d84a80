"""Past any of these a relation is left unconfirmed. docs/confirm.md states the main ones."""

TOKENS = 5_000
NESTING = 32
BITS = 131_072
ROOT_BITS = 2_048
TERMS = 10_000
OPERATIONS = 100_000
DIMENSION = 32
SYMBOLIC_DIMENSION = 6
EXPRESSION_NODES = 1_000
EXPANDED_TERMS = 2_000
CASE_SPLITS = 4
