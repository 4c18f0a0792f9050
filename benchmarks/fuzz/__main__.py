import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django

from benchmarks.fuzz import TARGETS

name, *options = sys.argv[1:] or [""]
if name not in TARGETS:
    sys.exit(f"Name one of: {', '.join(TARGETS)}")
atheris = import_module("atheris")
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "socialgraph.settings")
with atheris.instrument_imports(include=["generators", "socialgraph"]):
    django.setup()
    target = import_module(f"benchmarks.fuzz.{name}")
folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
for number, seed in enumerate(target.SEEDS):
    (folder / f"seed-{number}").write_bytes(seed)
atheris.Setup([name, "-timeout=10", f"-artifact_prefix={folder}/", *options, str(folder)], target.check)
atheris.Fuzz()
