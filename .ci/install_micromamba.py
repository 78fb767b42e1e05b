"""Installs micromamba from conda-forge into the folder that the one argument names."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main(prefix: str) -> None:
    packages = await solve(
        ["conda-forge"], ["micromamba >=2,<3"], virtual_packages=VirtualPackage.detect()
    )
    await install(packages, prefix, show_progress=False)


asyncio.run(main(sys.argv[1]))
