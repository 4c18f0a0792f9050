"""Fuzzing of our own parsers. atheris is not among the pins, so install it first:

    .venv/bin/uv pip install --python .venv/bin/python atheris
    .venv/bin/python -m benchmarks.fuzz urls -max_total_time=30

The targets are `urls`, `website`, `telegram` and `files`; further arguments go to libFuzzer. Each has
`SEEDS` to start from and a `check` that must not raise. Add what it finds to tests/limits/test_fuzzed.py.
"""

TARGETS = ("urls", "website", "telegram", "files")
