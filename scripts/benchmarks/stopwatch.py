"""Runs a command with its output on stderr, and prints its seconds and its peak memory in MiB.

This is a program of its own because a child's peak memory starts at its parent's, and the benchmark's is large.
"""

import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    started = time.perf_counter()
    status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
    seconds = time.perf_counter() - started
    units_per_mib = 2**20 if sys.platform == "darwin" else 2**10
    print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / units_per_mib)
    sys.exit(status)
