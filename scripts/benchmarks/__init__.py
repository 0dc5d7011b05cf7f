"""Benchmarks. Run one with: PYTHONPATH=scripts python -m benchmarks.NAME"""
