"""Reads the program's PTX: in single precision, no kernel does double arithmetic for each cell.

A GeForce card runs such arithmetic some sixty times slower. A kernel's work for each index is what
lies in its loops before the first barrier. After that come a block's totals, which may be doubles.
"""

import os
import re
import subprocess
import unittest

# The kernels that may, since they do not run over the whole grid in each step or picture.
EXEMPT = {
    "once, when a flow is set up or changed": """
        AddDisturbance EvaluateInitialVelocity EvaluateInitialScalar TakeSavedPressure
        TakeSavedScalar InterpolateFlow InterpolateScalar UncoverFluid RebasePressure
        MeasureCorners MeasureSolid MeasureFriction MeasureSource SeedTracers TabulateShape
        MeasureCover""",
    "along the sides, or along one row or column": """
        EvaluateVelocities EvaluatePressures TrimPieces MeasureImbalance MeasureInlets
        MeasureBoundaries IntegrateAlongOpenings FillScalarGhosts LinkScalar
        SumOverSides TabulateTerms""",
    "near walls": """
        SealThinWalls SealMovingFaces SealMovingWalls MeasureApertures MeasureMovingCorners
        MeasureMovingSolid MoveWalls LeadWalls RemoveJointFriction ChangeSides FitScalarMesh
        UncoverScalar CarryWallLayer SumBuoyancy SumOverWalls MeasureWettedCells StartWallFluid
        WriteWallTerms FindWalls AddEddyDiffusion""",
    "in solids that conduct, whose change in a step a float would round away": """
        AdoptSolidValues WriteSolidValues LinkSolids StartSolidStep TakeSolidStep SurveySolids
        ShowSolids""",
    "for reactions, whose Jacobian is taken by differences": "React",
    "for each piece of a region": "AverageOverRegions SumVolumeChange",
    "at points, or under the brush": """
        SampleFlow SampleScalar SampleWalls TakeReadings MoveTracers PushFluid PaintScalar BlotDye
        TakeBackFailure SampleCenters SampleWallLaw""",
    "for mean fields, which need all 53 bits, and take only every few steps": """
        AddToMean AddToVariance AddToStresses ReadMean ReadCovariance""",
    "for a picture's pixels": "MeasureTiles CoverBodies OutlineBodies MakeNoise DrawArrows",
}
EXEMPT_NAMES = {name for names in EXEMPT.values() for name in names.split()}

DOUBLE = re.compile(r"(?:@!?%p\d+ )?(?!ld\.|st\.|mov\.|selp\.)[a-z]\S*\.f64")
# In a launch that joins several reductions, this marks the loop of the one that covers the grid.
MARK = "over_the_grid"


def functions_in(program):
    """The lines of each function of each PTX file, by its name."""
    text = subprocess.check_output(["cuobjdump", "-ptx", program], text=True)
    parts = re.split(r"\n(?=(?:\.visible |\.weak )?\.(?:entry|func)\b)", text)[1:]
    return {
        re.search(r"(\w+)\s*\(", re.sub(r"\.func\s+\(.*?\)", "", part)).group(1): [
            line.strip() for line in part.splitlines()
        ]
        for part in parts
        if "{" in part
    }


class Kernel:
    """A function's instructions, as blocks with the ways between them. Barriers end all ways."""

    def __init__(self, lines):
        self.blocks, self.ways, labels = [[]], [], {}
        for line in lines:
            if re.fullmatch(r"\$\w+:", line):
                self.blocks.append([])
                labels[line[:-1]] = len(self.blocks) - 1
            self.blocks[-1].append(line)
            if re.search(r"\b(bra|brx|ret|bar|barrier)\b", line) and "bar.warp" not in line:
                self.blocks.append([])
        tables = re.findall(
            r"\$\w+", " ".join(re.findall(r"\.branchtargets[^;]*", " ".join(lines)))
        )
        for number, block in enumerate(self.blocks):
            last = block[-1] if block else ""
            targets = tables if "brx" in last else re.findall(r"bra\S* (\$\w+)", last)
            ways = {labels[target] for target in targets}
            ends = re.match(r"(bra|brx|ret|bar(?!\.warp)|barrier)\b", last)
            if not ends and number + 1 < len(self.blocks):
                ways.add(number + 1)
            self.ways.append(ways)

    def after(self, start):
        seen, left = set(), [start]
        while left:
            new = self.ways[left.pop()] - seen
            seen |= new
            left += new
        return seen

    def loops(self, only_marked):
        """The lines in the loops that come before any barrier."""
        reach = {number: self.after(number) for number in self.after(0)}
        looping = {number for number, later in reach.items() if number in later}
        if only_marked:
            marked = [n for n in looping if any(MARK in line for line in self.blocks[n])]
            looping = {n for n in looping for m in marked if n in reach[m] and m in reach[n]}
        return [line for number in looping for line in self.blocks[number]]


class CompiledKernels(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.functions = functions_in(os.environ["EDDYLINE"])
        if not cls.functions:
            raise unittest.SkipTest("this build holds no PTX")
        names = subprocess.check_output(["c++filt"], input="\n".join(cls.functions), text=True)
        cls.names = dict(zip(cls.functions, names.splitlines(), strict=True))

    def doubles_in(self, lines, callers=()):
        count = 0
        for line in lines:
            count += bool(DOUBLE.match(line))
            called = line.rstrip(",")
            if called in self.functions and called not in callers:
                count += self.doubles_in(self.functions[called], (*callers, called))
        return count

    def doubles_for_each_index(self):
        for symbol, lines in self.functions.items():
            name = self.names[symbol]
            if ".entry" not in lines[0] or "gpu::" not in name:
                continue
            is_job = re.search("Visiting|Reducing", name)
            masked = set(re.findall(r"\bMasked<eddyline::(\w+)", name))
            is_joined = "Both<" in name and bool(masked - EXEMPT_NAMES)
            work = Kernel(lines).loops(is_joined and "Reducing" in name) if is_job else lines
            if is_joined:
                self.assertTrue(work, name)
            yield name, is_joined, self.doubles_in(work)

    def test_single_precision_stays_single(self):
        checked, guilty, needed, in_double = 0, [], set(), {}
        for name, is_joined, doubles in self.doubles_for_each_index():
            words = re.findall(r"\w+", name)
            if re.search(r"(?<!Accumulator)<(\S*Kind\S*, )?double", name):
                in_double[name] = doubles
                continue
            exempt = EXEMPT_NAMES.intersection(words)
            checked += is_joined or not exempt
            needed |= exempt
            if doubles and (is_joined or not exempt):
                guilty.append(f"{doubles} in {name[:200]}")
        self.assertEqual(guilty, [], "\n".join(guilty))
        self.assertEqual(needed, EXEMPT_NAMES, "an exemption names no kernel")

        # The same reading finds the doubles where they belong.
        self.assertGreater(checked, 100)
        kernels = "PredictVelocity IntegrateAndReport SurveyScalar SmoothAndRestrict CombineTerms"
        for kernel in kernels.split():
            found = [doubles for name, doubles in in_double.items() if kernel + "<" in name]
            self.assertGreater(min(found), 5, kernel)


if __name__ == "__main__":
    unittest.main()
