"""Runs the manual's examples, cut to a step or two, and a few steps of every bundled scene."""

import contextlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import jsonschema
import yaml

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ["EDDYLINE"]
SCHEMA = json.loads((ROOT / "assets/scene.schema.json").read_text())
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
INDEX = ROOT / "docs/README.md"
GALLERY = ROOT / "docs/guides/gallery.md"
ONE_STEP = ["--set", "events=[{t: 1e-9, stop: true}]", "--threads", "1"]
DEFAULT_TOLERANCE = 1e-5
# These are ./dev's own, and have tests of their own.
BUILDING = {"build", "test", "lint", "install", "package", "fuzz"}

# What a part of a scene is put into.
AROUND = yaml.safe_load("""
parameters: {U: 1}
domain: {x: [-3, 16], y: [-5, 5], cells: [76, 80]}
fluid: {viscosity: 0.01}
boundaries: {left: {type: inflow, u: 1}, right: outflow}
bodies:
  - {name: cylinder, circle: {center: [0, 0], radius: 1}}
  - {name: pipe, circle: {center: [8, 0], radius: 1}}
time: {end: 8}
""")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands(page):
    """The words after `eddyline` or `./dev` of each line of code that starts with one of them."""
    lines = re.findall(r"^(?:    )?(?:eddyline|\./dev) (.*)", page.read_text(), re.MULTILINE)
    return [words for line in lines if (words := shlex.split(line, True))[0] not in BUILDING]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link that stays within the project."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


class InAFolder(unittest.TestCase):
    def enter_a_new_folder(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
        Path("scenes").symlink_to(ROOT / "scenes")
        Path("wing.yaml").write_text(blocks(PAGES[0], "yaml")[0])
        shutil.copy(ROOT / "scenes/word.png", "logo.png")
        shutil.copytree(ROOT / "tests/shapes/cad/samples", ".", dirs_exist_ok=True)
        shutil.copy(ROOT / "scenes/wind-tunnel.yaml", "wind-tunnel-replay.yaml")

    def eddyline(self, *words, status=0):
        no_display = {"PATH": os.environ["PATH"], "HOME": os.getcwd()}
        result = subprocess.run([PROGRAM, *words], capture_output=True, text=True, env=no_display)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout


class Examples(InAFolder):
    def follow(self, words):
        if ">" in words:
            Path(words[-1]).write_text(self.eddyline(*words[:-2]))
        elif words[0] == "view":
            if words[-1].startswith("out/") and not Path(words[-1]).exists():
                self.eddyline("run", "wing.yaml", "-o", words[-1], *ONE_STEP)
            self.eddyline(*words, status=4)  # all is read before the display is missed
        elif words[0] in ("validate", "bench"):
            # They cannot be cut short, so they only have to get going.
            with contextlib.suppress(subprocess.TimeoutExpired):
                subprocess.run([PROGRAM, *words], capture_output=True, timeout=1, check=True)
        elif "--target" in words:
            # One step converges to nothing, so grids would be added until memory ran out. A target
            # below the noise is given up at once.
            self.eddyline(
                *[re.sub(r"^[\d.]+%$", "1e-5%", word) for word in words], *ONE_STEP, status=1
            )
        elif words[0] in ("run", "sweep", "converge"):
            self.eddyline(*words, *ONE_STEP)
        else:
            self.eddyline(*words)

    def test_commands(self):
        followed = 0
        # `eddyline validate` writes that page from the commands that it runs.
        for page in (page for page in PAGES if page.name != "validation.md"):
            self.enter_a_new_folder()
            for text in blocks(page, "yaml"):
                if named := re.match(r"# (\S+\.yaml)\n", text):
                    Path(named[1]).write_text(text)
            for words in commands(page):
                with self.subTest(page=str(page), command=shlex.join(words)):
                    self.follow(words)
                    followed += 1
        self.assertGreater(followed, 40)

    def test_scenes_and_parts_of_scenes(self):
        self.enter_a_new_folder()
        texts = [text for page in PAGES for text in blocks(page, "yaml")]
        self.assertGreater(len(texts), 15)
        for text in texts:
            with self.subTest(text=text):
                given = yaml.safe_load(text) or {}
                rest = {key: value for key, value in AROUND.items() if key not in given}
                jsonschema.validate(rest | given, SCHEMA)
                Path("example.yaml").write_text(text + (yaml.safe_dump(rest) if rest else ""))
                self.eddyline("run", "example.yaml", *([] if "events" in given else ONE_STEP))

    def test_python(self):
        self.enter_a_new_folder()
        self.eddyline("run", "heated-cylinder", *ONE_STEP)
        self.eddyline("run", "wing.yaml", *ONE_STEP)
        self.eddyline("run", "wing.yaml", "--set", "output.fields.format=hdf5", *ONE_STEP)
        shutil.copy("out/wing-2/fields/000000.h5", "out/wing/fields")
        self.eddyline("sweep", "wing.yaml", "--vary", "time.end=1,2", "-o", "out/polar", *ONE_STEP)
        study = ["--converge", "--ratio", "1.2", "-o", "out/bars", *ONE_STEP]
        Path("bars.yaml").write_text(Path("wing.yaml").read_text() + "parameters: {alpha: 0}\n")
        self.eddyline("sweep", "bars.yaml", "--vary", "alpha=0,4", *study)
        self.eddyline("converge", "wing.yaml", "--ratio", "1.2", "-o", "out/alpha_4", *ONE_STEP)
        # tests/python runs the pages that use the package.
        pages = [page for page in PAGES if "import eddyline" not in page.read_text()]
        texts = [text for page in pages for text in blocks(page, "python")]
        self.assertGreater(len(texts), 3)
        plotting = {"matplotlib": mock.Mock(), "matplotlib.pyplot": mock.Mock()}
        for text in texts:
            sys.modules.update(plotting if "matplotlib" in text else {})
            with self.subTest(text=text):
                exec(text, {})
            for name in plotting:
                sys.modules.pop(name, None)

    def test_links(self):
        for page in [*PAGES, ROOT / "CHANGELOG.md"]:
            for target, anchor in links(page):
                with self.subTest(page=str(page), link=f"{target}#{anchor}"):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_index_lists_every_page(self):
        listed = {target for target, _ in links(INDEX)}
        self.assertEqual({page.resolve() for page in ROOT.glob("docs/*/*.md")} - listed, set())


class BundledScenes(InAFolder):
    def test_each_takes_a_few_steps_and_is_in_the_gallery(self):
        self.enter_a_new_folder()
        names = [line.split()[0] for line in self.eddyline("scenes").splitlines()]
        self.assertCountEqual(names, [file.stem for file in ROOT.glob("scenes/*.yaml")])
        for name in names:
            with self.subTest(scene=name):
                self.assertIn(f"gallery/{name}.png", GALLERY.read_text())
                step = re.search(r"with dt \S+ (\S+)", self.eddyline("check", name))[1]
                short = ["--set", f"time={{end: 4*{step}}}", "--threads", "1"]
                self.eddyline("run", name, *short)
                summary = json.loads(Path("out", name, "summary.json").read_text())
                self.assertEqual(summary["status"], "finished")
                self.assertGreater(summary["steps"], 2)
                scene = yaml.safe_load(Path("out", name, "scene.yaml").read_text())
                tolerance = float(scene.get("solver", {}).get("tolerance", DEFAULT_TOLERANCE))
                self.assertLessEqual(summary["max_divergence"], tolerance)


if __name__ == "__main__":
    unittest.main()
