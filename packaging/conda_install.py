"""Installs packages of conda-forge into a folder, on a machine that has no conda.

python conda_install.py FOLDER PACKAGE...
"""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main(prefix: str, specifications: list[str]) -> None:
    packages = await solve(
        ["conda-forge"], specifications, virtual_packages=VirtualPackage.detect()
    )
    await install(packages, prefix, show_progress=False)


asyncio.run(main(sys.argv[1], sys.argv[2:]))
