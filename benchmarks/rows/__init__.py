"""The benchmarks. Each takes the `Bench` and yields the lines of one table."""
