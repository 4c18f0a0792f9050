"""Programs installed from conda-forge into the user's cache, with no root and no Docker."""

import asyncio
import sys
from pathlib import Path

from filelock import FileLock

from socialgraph.runtime.errors import StartError
from socialgraph.runtime.home import cache


def installed(package: str, version: str) -> Path:
    """The folder of the package's programs. The first call on a machine downloads them."""
    prefix = cache() / f"{package}-{version}"
    complete = prefix / ".complete"
    if not complete.exists():
        with FileLock(f"{prefix}.lock"):
            if not complete.exists():
                print(f"Installing {package} {version} from conda-forge (once)", file=sys.stderr)
                try:
                    asyncio.run(_install(f"{package} {version}.*", prefix))
                except Exception as error:  # rattler's errors share no base class
                    raise StartError(f"Could not install {package} from conda-forge: {error}") from error
                complete.touch()
    return prefix / "bin"


async def _install(spec: str, prefix: Path) -> None:
    import rattler

    records = await rattler.solve(["conda-forge"], [spec], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)
