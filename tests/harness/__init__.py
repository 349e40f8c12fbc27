"""Private servers and browsers for the tests and benchmarks, all on loopback."""
