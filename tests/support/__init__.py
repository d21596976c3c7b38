"""What the tests and the benchmarks share. It is typed, and imports neither of them."""
