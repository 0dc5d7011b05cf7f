"""Throwaway database servers on loopback, for the tests and benchmarks."""
