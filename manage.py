#!/usr/bin/env python
from socialgraph.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
