"""Runs the program that $EDDYLINE names, and reads its results as a user would."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser

NAME = '<b>=1+1,"x"'
FORMULA = '=1+1,"x"<b>'
BREAKOUT = "</pre></code><script>document.title = 1</script>&lt;{{title}}"

# The body is an L, up and to the left of the middle. Its arms run up and to the right.
SCENE = f"""
name: '{NAME}'
description: '{BREAKOUT}'
domain: {{x: [0, 4], y: [0, 2], cells: [64, 32]}}
fluid: {{viscosity: 0.02}}
boundaries:
  left: [{{name: '{NAME}', from: 0, to: 2, type: inflow, u: 1}}]
  right: outflow
bodies:
  - name: '{NAME}'
    polygon:
      points: [[0.75, 0.875], [1.75, 0.875], [1.75, 1.125], [1, 1.125], [1, 1.625], [0.75, 1.625]]
  - {{name: '{FORMULA}', circle: {{center: [3.5, 1], radius: 0.15}}}}
time: {{end: 1, until: steady}}
probes: {{'{NAME}': [2.5, 1], '{FORMULA}': [2.5, 0.5]}}
lines: {{'{NAME}': {{from: [2.5, 0], to: [2.5, 2], points: 5}}}}
"""
# Black all over, but for the bodies.
DARK = "output.frames={field: speed, colormap: gray, range: [100, 101]}"
STRETCHED = "domain={x: [0, 4], y: [0, 2], cell_size: 1/16, refine: {x: [0.5, 2], y: [0.75, 1.75]}}"


class WithRuns(unittest.TestCase):
    def run_scene(self, *overrides, status=0):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        scene = Path(scratch.name, f"{NAME}.yaml")  # the scene's warnings quote its path
        scene.write_text(SCENE)
        self.folder = Path(scratch.name, "out")
        command = [os.environ["EDDYLINE"], "run", scene, "--out", self.folder]
        command += ["--backend", "cpu", "--threads", "1"]
        command += [word for override in overrides for word in ("--set", override)]
        self.outcome = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(self.outcome.returncode, status, self.outcome.stderr)
        self.report = self.folder / "report.html"
        self.summary = json.loads((self.folder / "summary.json").read_text())


class InCsvFiles(WithRuns):
    def test_names_stay_text(self):
        self.run_scene()
        tables = {}
        for path in self.folder.rglob("*.csv"):
            with path.open(newline="") as file:
                header, *rows = csv.reader(file, strict=True)
            self.assertEqual({len(row) for row in rows}, {len(header)}, path)
            tables[str(path.relative_to(self.folder))] = rows
        named = [f"lines/{NAME}", f"lines/mean/{NAME}", f"surfaces/{NAME}", f"surfaces/{FORMULA}"]
        plain = ["forces", "probes", "history", "quantities"]
        self.assertCountEqual(tables, [f"{n}.csv" for n in plain + named])
        for table in ("forces.csv", "probes.csv"):
            self.assertEqual({row[1] for row in tables[table]}, {NAME, "'" + FORMULA})


class InABrowser(WithRuns):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def show(self, *overrides, status=0, width=1280):
        self.run_scene(*overrides, status=status)
        self.browser.open(self.report, width)
        self.assertEqual(self.browser.complaints(), [])
        self.assertEqual(self.browser.requests(), [self.report.as_uri()])

    def test_names_stay_text(self):
        self.show("probes.buried=[0.875, 1]")
        texts = self.browser.texts
        self.assertIn(str(self.report), self.outcome.stdout)
        self.assertEqual(texts("title, h1"), [NAME, NAME])
        self.assertIn(BREAKOUT, texts("header p"))
        self.assertEqual(texts("#forces tbody th"), [NAME, FORMULA])
        self.assertEqual(texts("#probes tbody th"), [NAME, FORMULA, "buried"])
        self.assertEqual(texts("#forces .key:not(.band)"), [NAME, FORMULA] * 5)
        self.assertIn(NAME, texts("#boundaries tbody th"))
        self.assertIn(NAME, texts("#set-up tbody th"))
        warnings = self.summary["warnings"]
        self.assertTrue(any(NAME in warning for warning in warnings), warnings)
        self.assertEqual(texts(".notice"), [f"Warning: {warning}" for warning in warnings])
        self.assertEqual(texts("pre"), [(self.folder / "scene.yaml").read_text()])
        self.assertIn(BREAKOUT, texts("pre")[0])
        self.assertEqual(texts("script, b:not(.chart figcaption > b)"), [])

    def test_numbers_are_those_of_the_summary(self):
        self.show()
        keys = {"Cd": "cd", "Cl": "cl", "Cm": "cm", "flow rate": "flow_rate"}
        for section, part in ("forces", "bodies"), ("probes",) * 2, ("boundaries",) * 2:
            columns = self.browser.texts(f"#{section} thead .number")
            self.assertEqual(columns, ["mean", "std", "min", "max", "last"])
            groups = self.browser.evaluate(f"""
                [...document.querySelectorAll('#{section} tbody')].map(group => [
                  group.querySelector('th').textContent,
                  [...group.rows].map(r => [...r.querySelectorAll('td')].map(c => c.textContent))])
            """)
            self.assertEqual([name for name, _ in groups], list(self.summary[part]))
            for name, rows in groups:
                self.assertGreaterEqual(len(rows), 2)
                for quantity, *cells in rows:
                    known = self.summary[part][name][keys.get(quantity, quantity)]
                    self.assertEqual(cells, [f"{known[column] + 0:.6g}" for column in columns])
        self.assertIn("from t = 0.5 to 1.", self.browser.texts("#forces .note")[0])
        self.assertEqual(self.browser.texts(".tiles dd")[0], f"{self.summary['reynolds']:.6g}")

    def test_a_curve_ends_where_its_axes_say(self):
        self.show()
        chart = self.browser.evaluate("""(() => {
            const chart = document.querySelector('#forces .chart > svg');
            const frame = chart.getBoundingClientRect();
            const path = chart.querySelector('path');
            const [x, y] = path.getAttribute('d').split(' ').slice(-2).map(Number);
            const end = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
            const ticks = axis => [...chart.querySelectorAll('text.' + axis)].map(label => [
              Number(label.textContent.replace('−', '-')), label[axis].baseVal[0].value]);
            return {end: {x: end.x - frame.x, y: end.y - frame.y}, x: ticks('x'), y: ticks('y'),
                    band: chart.querySelector('rect').x.baseVal.value};
        })()""")

        def pixel(axis, value):
            (low, at_low), *_, (high, at_high) = chart[axis]
            return at_low + (value - low) / (high - low) * (at_high - at_low)

        drag = self.summary["bodies"][NAME]["cd"]["last"]
        self.assertAlmostEqual(chart["end"]["x"], pixel("x", 1), delta=0.5)
        self.assertAlmostEqual(chart["end"]["y"], pixel("y", drag), delta=0.5)
        self.assertAlmostEqual(chart["band"], pixel("x", 0.5), delta=0.5)

    def test_the_picture_has_the_body_where_it_belongs(self):
        solid = [[0.875, 1], [0.875, 1.5], [1.6, 1]]
        # The notch, and the L's arms as they would be if mirrored or transposed.
        fluid = [[1.5, 1.5], [0.875, 0.5], [3.125, 1.5], [2.4, 1], [1.5, 0.8]]
        for grid in [], [STRETCHED]:
            self.show(DARK, *grid)
            brightness = self.browser.evaluate(f"""(async () => {{
                const image = document.querySelector('img');
                await image.decode();
                const [width, height] = [image.naturalWidth, image.naturalHeight];
                const canvas = new OffscreenCanvas(width, height).getContext('2d');
                canvas.drawImage(image, 0, 0);
                if (height <= width / 2) throw 'there is no band for the colour bar';
                return {solid + fluid}.map(([x, y]) =>
                  canvas.getImageData(width * x / 4, width * (2 - y) / 4, 1, 1).data[1]);
            }})()""")
            is_lit = [value > 30 for value in brightness]
            self.assertEqual(is_lit, [True] * len(solid) + [False] * len(fluid), brightness)

    def test_it_fits_a_phone(self):
        self.show(f"name={'long' * 40}", width=360)
        overhang = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        self.assertEqual(self.browser.evaluate(overhang), 0)
        cut_off = self.browser.evaluate("""
            [...document.querySelectorAll('.chart text')].filter(label => {
              const box = label.getBoundingClientRect();
              return box.left < 0 || box.right > 360 || Math.max(box.width, box.height) < 10;
            }).map(label => label.textContent)""")
        self.assertEqual(cut_off, [])

    def test_a_run_that_diverges_says_so(self):
        self.show("time={end: 50, step: 0.5}", status=3)
        self.assertEqual(self.browser.texts(".badge"), ["diverged"])
        self.assertEqual(self.browser.texts(".notice.error"), [self.summary["message"]])
        self.assertIn(str(self.report), self.outcome.stderr)


if __name__ == "__main__":
    unittest.main()
