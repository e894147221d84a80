"""What authors write against. sympy, numpy, Hypothesis, z3 and matplotlib load on first use."""
