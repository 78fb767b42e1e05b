#!/usr/bin/env python3
"""Times how soon input past each limit is refused, and how the cost grows below the limits.

    benchmarks/limits.py [PROGRAM]

It prints two tables, and exits with 1 if a refusal is missing or takes over a second or 200 MB.
"""

import itertools
import math
import os
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, Iterable[str | bytes]]

SMALL = "fluid: {viscosity: 0.01}\ntime: {end: 1e-6}\n"
GRID = "domain: {x: [-2, 2], y: [-2, 2], cells: [64, 64]}\n"


def scene(*parts: Iterable[str]) -> Files:
    return {"scene.yaml": itertools.chain([GRID, SMALL], *parts)}


def shape(key: str, name: str, content: Iterable[str | bytes]) -> Files:
    placed = "" if key == "polygon" else ", x: [-1, 1], y: [-1, 1]"
    return scene([f"bodies: [{{{key}: {{file: {name}{placed}}}}}]\n"]) | {name: content}


def ring(count: int, form: str) -> Iterator[str]:
    for n in range(count):
        yield form.format(math.cos(math.tau * n / count), math.sin(math.tau * n / count))


def lattice(count: int, form: str) -> Iterator[str]:
    """`form` gets a number, a place and a radius that leaves gaps."""
    side = math.ceil(math.sqrt(count))
    for n in range(count):
        yield form.format(n, 2 * (n % side) / side - 1, 2 * (n // side) / side - 1, 0.5 / side)


def png(side: int, rows: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(b"\0" + row) for row in rows) + packer.flush()
    yield b"\x89PNG\r\n\x1a\n"
    header = struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    for chunk in (b"IHDR" + header, b"IDAT" + packed, b"IEND"):
        yield struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))


def disc(pixels: int) -> Files:
    side = math.isqrt(pixels)
    halves = (math.isqrt(max(side**2 // 9 - (j - side // 2) ** 2, 0)) for j in range(side))
    return shape("image", "a.png", png(side, (bytes(2 * n).center(side, b"\xff") for n in halves)))


def checkers(side: int) -> Files:
    row = (b"\0\0\xff\xff" * side)[:side]
    return shape(
        "image", "a.png", png(side, (row if j % 4 < 2 else b"\xff" * side for j in range(side)))
    )


def bodies(count: int) -> Files:
    form = "- {{name: b{}, circle: {{center: [{:.4f}, {:.4f}], radius: {:.4f}}}}}\n"
    return scene(["bodies:\n"], lattice(count, form))


def probes(count: int) -> Files:
    return scene(["probes:\n"], lattice(count, "  p{}: [{:.4f}, {:.4f}]\n"))


def points(count: int) -> Files:
    return scene(["bodies:\n- {polygon: {points: ["], ring(count, "[{:.8f}, {:.8f}], "), ["]}}\n"])


def table(count: int) -> Files:
    return shape("polygon", "a.csv", ring(count, "{:.9f},{:.9f}\n"))


def drawing(count: int) -> Files:
    circles = lattice(count, '<circle id="c{}" cx="{:.4f}" cy="{:.4f}" r="{:.4f}"/>')
    return shape("svg", "a.svg", itertools.chain(["<svg>"], circles, ["</svg>"]))


def clones(first: str) -> Files:
    twice = (f'<g id="a{n + 1}"><use href="#a{n}"/><use href="#a{n}"/></g>' for n in range(40))
    return shape("svg", "a.svg", [f'<svg><{first} id="a0"/>', *twice, "</svg>"])


def events(count: int) -> Files:
    stir = "- {t: 1, until: 2, stir: {at: [0, 0], radius: 1, color: red}}\n"
    return scene(["events:\n"], itertools.repeat(stir, count))


def expressions(length: int) -> Files:
    sums = (f"  a{n}: {'1+' * (length // 2 - 1)}1\n" for n in range(200))
    return scene(["parameters:\n"], sums)


def cells(count: int, more: str = "") -> Files:
    side = math.isqrt(count)
    return {"scene.yaml": [GRID.replace("64", str(side)), SMALL, more]}


def copies(shape: str, side: int) -> Files:
    return scene([f"bodies: [{{{shape}, repeat: {{count: [{side}, {side}], step: [1, 1]}}}}]\n"])


PAST: dict[str, Callable[[], Files]] = {
    "A file of 100 MB": lambda: scene(itertools.repeat("#" * 99 + "\n", 10**6)),
    "8 million values": lambda: events(500_000),
    "30 million nested brackets": lambda: scene(["a: "], itertools.repeat("[" * 1000, 30_000)),
    "Aliases that double 40 times": lambda: scene(
        ["a0: &a0 [1]\n"], (f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    ),
    "An expression of 10,002 characters": lambda: expressions(10_004),
    "One of 30 million": lambda: scene(["initial: {u: "], itertools.repeat("1+" * 500, 30_000)),
    "10,001 bodies": lambda: bodies(10_001),
    "300,000 bodies": lambda: bodies(300_000),
    "100 million copies": lambda: copies("circle: {center: [0, 0], radius: 1}", 10_000),
    "Copies with 30 million points": lambda: copies("airfoil: {naca: 0012}", 400),
    "A polygon of a million points": lambda: points(10**6),
    "A table of 1.2 million lines": lambda: table(1_200_000),
    "A picture of 400 million pixels": lambda: disc(4 * 10**8),
    "One with 18 million pixels of outline": lambda: checkers(6000),
    "An SVG whose clones double 40 times": lambda: clones('circle r="1"'),
    "The same, of nothing": lambda: clones("g"),
    "69 billion cells": lambda: cells(2**36),
    "The same, with an implicit body": lambda: cells(
        2**36, "bodies: [{implicit: x^2 + y^2 - 1}]\nprobes: {a: [1.5, 0]}\n"
    ),
}

BELOW: dict[str, tuple[Callable[[int], Files], int]] = {
    "Events": (events, 20_000),
    "Characters in each of 200 expressions": (expressions, 1000),
    "Bodies": (bodies, 1000),
    "Probes": (probes, 1000),
    "Points of a polygon": (points, 5000),
    "Lines of a table": (table, 99_000),
    "Pixels": (disc, 9_000_000),
    "Circles in an SVG": (drawing, 1000),
    "Cells": (cells, 400_000),
}


@dataclass
class Cost:
    seconds: float
    megabytes: float
    status: int
    said: str


def cost_of(program: str, files: Files) -> Cost:
    """Of a run of one step. The files are streamed, since a child inherits its parent's peak."""
    with tempfile.TemporaryDirectory() as folder:
        for name, pieces in files.items():
            with Path(folder, name).open("wb") as file:
                file.writelines(one.encode() if isinstance(one, str) else one for one in pieces)
        command = [program, "run", "scene.yaml", "--backend", "cpu", "--threads", "1", "--quiet"]
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as child:
            said = child.stderr.read() if child.stderr else ""
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
        return Cost(seconds, usage.ru_maxrss * 1024e-6, os.waitstatus_to_exitcode(status), said)


def main() -> int:
    program = os.path.abspath(sys.argv[1] if len(sys.argv) > 1 else "build/bin/eddyline")
    missed = False
    print("| Past a limit | Seconds | MB | Message |\n| --- | --- | --- | --- |")
    for name, make in PAST.items():
        cost = cost_of(program, make())
        missed |= cost.status not in (2, 4) or cost.seconds > 1 or cost.megabytes > 200
        said = cost.said.strip().rsplit(": ", 1)[-1][-90:]
        print(f"| {name} | {cost.seconds:.2f} | {cost.megabytes:.0f} | {said} |", flush=True)

    print("\n| Ten times the | From | Seconds | MB |\n| --- | --- | --- | --- |")
    for name, (make_of, count) in BELOW.items():
        few, many = cost_of(program, make_of(count)), cost_of(program, make_of(10 * count))
        if few.status != 0 or many.status != 0:
            sys.exit(f"{name}: {few.said}{many.said}")
        print(
            f"| {name} | {count:,} | {few.seconds:.2f} to {many.seconds:.2f} "
            f"| {few.megabytes:.0f} to {many.megabytes:.0f} |",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
