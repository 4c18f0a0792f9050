"""What the benchmarks share: a scratch installation, the simulator and input."""
