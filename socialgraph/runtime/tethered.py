"""`python -m socialgraph.runtime.tethered MODULE ARGS` runs a module that cannot outlive its parent.

The parent holds the other end of standard input, which closes however the parent dies.
"""

import os
import runpy
import signal
import sys
import threading


def stop_with_parent(tether: int) -> None:
    os.read(tether, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=stop_with_parent, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
