"""Holds the JSON Schema to the reader.

A wrong key or word is put at each place of every-key.yaml in turn. The reader's refusal lists what
it would have taken there, and the schema must list the same.
"""

import copy
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ["EDDYLINE"]
SCHEMA = json.loads(subprocess.check_output([PROGRAM, "schema"]))
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
WRONG = "qqqqqqqqqqqq"
COLORS = set(SCHEMA["$defs"]["color"]["anyOf"][1]["enum"])
SCALARS = {"heat", "heat_rms"}
KINDS = {dict: "object", list: "array"}


def alternatives(schema):
    if "$ref" in schema:
        return alternatives(SCHEMA["$defs"][schema["$ref"].split("/")[-1]])
    if "anyOf" in schema:
        return [one for part in schema["anyOf"] for one in alternatives(part)]
    return [schema]


def places(value, schema, path=()):
    """Yields the path of each node of a scene, the node, and its part of the schema."""
    kind = KINDS.get(type(value))
    for one in alternatives(schema):
        if kind is None and value in one.get("enum", []):
            yield path, value, one
        elif kind is not None and kind in one.get("type", []):
            yield path, value, one
            for key, child in value.items() if kind == "object" else enumerate(value):
                inner = one.get("properties", {}).get(key) or one.get("additionalProperties")
                yield from places(child, inner or one.get("items", {}), (*path, key))


def closed_parts(schema):
    """Yields each part of a schema that has a fixed set of keys or words."""
    if isinstance(schema, dict):
        if "enum" in schema or schema.get("additionalProperties") is False:
            yield schema
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            yield from closed_parts(part)


def words_of(part):
    return {str(word).lower() for word in part.get("enum") or part["properties"]}


def spoilt(scene, path, value):
    whole = {"scene": copy.deepcopy(scene)}
    *way, last = "scene", *path
    node = whole
    for key in way:
        node = node[key]
    node[last] = value
    return whole["scene"]


class Schema(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(ROOT / "tests/scene/shapes-1/mark.svg", self.folder)
        shutil.copytree(ROOT / "tests/shapes/cad/samples", self.folder, dirs_exist_ok=True)
        shutil.copy(next((ROOT / "scenes").glob("*.png")), self.folder / "mark.png")
        (self.folder / "pulse.csv").write_text("t,q\n0,1\n1,2\n2,1\n")
        self.scenes = list(yaml.safe_load_all((ROOT / "tests/manual/every-key.yaml").read_text()))
        self.scene = self.scenes[0]

    def check(self, scene):
        (self.folder / "scene.yaml").write_text(json.dumps(scene))
        command = [PROGRAM, "check", "scene.yaml", "--backend", "cpu"]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def taken_at(self, scene, path, value):
        """The keys or words that the reader takes at a place, or None if its refusal lists none."""
        wrong = WRONG
        if isinstance(value, dict):
            wrong = {WRONG: 1} if path[-2:-1] == ("overlays",) else value | {WRONG: 1}
        result = self.check(spoilt(scene, path, wrong))
        self.assertEqual(result.returncode, 2, path)
        lists = r"(?:expected|a name is one of) (.*)$|must be ([a-z_0-9, -]*), not '" + WRONG
        found = re.search(lists, result.stderr, re.MULTILINE)
        if not found:
            return set() if "has no settings" in result.stderr else None
        words = set(re.split(", | or ", found[1] or found[2]))
        words -= SCALARS if path[:1] == ("output",) else set()
        return words - COLORS if path[-1:] == ("background",) else words

    def test_is_a_valid_schema(self):
        jsonschema.Draft202012Validator.check_schema(SCHEMA)

    def test_lists_the_keys_and_words_of_the_reader(self):
        # A boundary's keys depend on its type, so what the reader takes is gathered over all.
        taken = defaultdict(set)
        for scene in self.scenes:
            result = self.check(scene)
            self.assertEqual(result.returncode, 0, result.stderr)
            for path, value, part in places(scene, SCHEMA):
                if "enum" in part or part.get("additionalProperties") is False:
                    words = self.taken_at(scene, path, value)
                    # Where a number or a map would do too, the reader has shown that it takes this.
                    taken[id(part)] |= {str(value).lower()} if words is None else words
        for part in closed_parts(SCHEMA):
            with self.subTest(part=json.dumps(part)[:200]):
                self.assertIn(id(part), taken, "every-key.yaml has nothing of this kind")
                self.assertEqual(taken[id(part)], words_of(part))

    def test_has_the_limits_of_the_reader(self):
        limits = 0
        for path, value, part in places(self.scene, SCHEMA):
            most = part.get("maxProperties", part.get("maxItems", 0))
            if most > 2:
                many = [0] * (most + 1)
                many = many if isinstance(value, list) else {f"a{n}": 0 for n in range(most + 1)}
                said = self.check(spoilt(self.scene, path, many)).stderr
                self.assertIn(f"at most {most} items", said, path)
                limits += 1
        self.assertGreater(limits, 8)

    def test_takes_every_scene_of_the_project(self):
        files = [*ROOT.glob("scenes/*.yaml"), *ROOT.glob("tests/scene/**/*.yaml")]
        self.assertGreater(len(files), 30)
        for scene in self.scenes:
            VALIDATOR.validate(scene)
        for file in files:
            with self.subTest(file=file.name):
                # The schema knows words in lower case only, and the samples try other cases.
                text = file.read_text().lower() if "tests" in file.parts else file.read_text()
                VALIDATOR.validate(yaml.safe_load(text))

    def test_refuses_a_wrong_key_or_word(self):
        for path, value in [(("fluid", "viscocity"), 1), (("boundaries", "top"), "wal")]:
            self.assertFalse(VALIDATOR.is_valid(spoilt(self.scene, path, value)))


if __name__ == "__main__":
    unittest.main()
