"""Runs the examples and tools of a build folder as a user would, and the C in the manual."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tools"))
from doc_examples import blocks  # noqa: E402

BUILD = Path(sys.argv.pop(1)).resolve()
SANITIZED = BUILD.name == "sanitize"


class Programs(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, name, *arguments, status=0):
        done = subprocess.run(
            [BUILD / name, *arguments], cwd=self.folder, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + (done.stderr if status else "")

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def test_demo_draws_every_topology(self):
        rows = "1 1 1 2 1 1 1 1 -1 1 1 1\n" * 3 + "1 " * 12 + "\n"
        for layout in ("square", "hex-odd-q", "hex-even-r"):
            name = self.write("map.costs", f"{layout} 12 4\n{rows}")
            output = self.run_program("examples/tacgrid-demo", name)
            self.assertRegex(output, r"(?s)@.*danger zone.*Safest step.* tier")
            self.assertNotIn("\33", output)
            self.assertNotIn("wall", output)
            self.assertGreater(len(ElementTree.parse(self.folder / "demo.svg").getroot()), 48)

    def test_demo_picture_is_current(self):
        self.run_program("examples/tacgrid-demo")
        drawn = (self.folder / "demo.svg").read_text()
        self.assertEqual(drawn, (ROOT / "docs/demo.svg").read_text())

    def test_demo_draws_walls_and_links(self):
        board, legend = self.run_program("examples/tacgrid-demo").split("\n\n")
        self.assertRegex(legend, "wall.*link")
        self.assertIn("|", board)
        self.assertIn("---", board)
        self.assertEqual(sorted(re.findall(r"\d", board)), ["1", "1", "2", "2"])
        drawn = [shape.get("class") for shape in ElementTree.parse(self.folder / "demo.svg").iter()]
        # The legend has one of each.
        self.assertEqual(drawn.count("link"), 4 + 1)
        self.assertGreater(drawn.count("wall"), 1)

    def test_demo_names_a_bad_map(self):
        name = self.write("map.csv", "1,1\n1,x\n")
        self.assertIn("map.csv:2:", self.run_program("examples/tacgrid-demo", name, status=1))
        name = self.write("walls.csv", "-1,-1\n")
        self.assertIn("open tiles", self.run_program("examples/tacgrid-demo", name, status=1))

    def test_demo_says_what_it_read(self):
        name = self.write("isle.csv", "Isle\nodd-r\n\n1,1,-1,1\n1,2,1,1\n")
        said = "Read isle.csv: 4 x 2, hex-odd-r, 1 of 8 tiles blocked (12.5%).\n"
        self.assertIn(said, self.run_program("examples/tacgrid-demo", name))

    def test_demo_and_benchmark_take_a_legend(self):
        name = self.write("layer.csv", "-1,-1,-1,-1\n-1,31,32,-1\n")
        bench = ["bench/tacgrid-bench", "--job=field", "--passes=1", "--map"]
        for program in (["examples/tacgrid-demo"], bench):
            refusal = self.run_program(*program, name, status=1)
            self.assertRegex(refusal, r'(?s)^layer.csv:1: .*--legend="-1=1 31=-1 32=-1"')
            for legend in (["--legend=-1=1 *=-1"], ["--legend", "-1=1 *=-1"]):
                self.assertIn("2 of 8 tiles blocked", self.run_program(*program, name, *legend))
            self.run_program(*program, name, "--legend=-1=1", "--legend=*=-1", status=2)
            self.run_program(*program, name, "--legend=-1=1", "*=-1", status=2)
            output = self.run_program(*program, "mixed-8", "--legend=1=2", status=1)
            self.assertIn("no names for --legend", output)
        self.run_program("examples/tacgrid-demo", "--legend=1=2", status=2)

    def test_a_shell_takes_the_legend_that_a_refusal_shows(self):
        name = self.write("cave.txt", "#########\n#$`\\!\"'=#\n#\u00b7*~ ...#\n#########\n")
        refusal = self.run_program("examples/tacgrid-demo", name, status=1)
        shown = refusal[refusal.rindex("--legend=") :]
        legend = subprocess.check_output(["sh", "-c", "printf %s " + shown], text=True)
        self.assertIn("9 x 4", self.run_program("examples/tacgrid-demo", name, legend))

    def test_demo_takes_options_in_any_order(self):
        self.run_program("examples/tacgrid-demo", "mixed-8", "--svg", "after.svg")
        self.run_program("examples/tacgrid-demo", "--svg=before.svg", "mixed-8")
        after, before = ((self.folder / name).read_text() for name in ("after.svg", "before.svg"))
        self.assertEqual(after, before)
        self.run_program("examples/tacgrid-demo", "mixed-8", "--svg", status=2)
        self.run_program("examples/tacgrid-demo", "mixed-8", "mixed-9", status=2)

    def test_demo_refuses_a_huge_file(self):
        name = self.write("huge.csv", "")
        os.truncate(self.folder / name, 512 << 20)
        self.assertIn("under 512 MiB", self.run_program("examples/tacgrid-demo", name, status=1))

    def test_benchmark_says_what_it_read(self):
        name = self.write("yard.txt", "....#\n.....\n" * 2)
        command = [BUILD / "bench/tacgrid-bench", "--map", name, "--job=field", "--passes", "1"]
        said = "Read yard.txt: 5 x 4, square4, 2 of 20 tiles blocked (10.0%).\n"
        self.assertIn(said, self.run_program(*command))
        done = subprocess.run([*command, "--json"], cwd=self.folder, capture_output=True, text=True)
        self.assertIn(said, done.stderr)
        self.assertTrue(json.loads(done.stdout))
        self.assertIn("whole number", self.run_program(*command, "--passes", "1e3", status=2))

    def test_vector_runner_refuses_a_scenario_for_another_size(self):
        self.write("hall.map", "type octile\nheight 1\nwidth 3\nmap\nE.S\n")
        fits = "version 1\n0 hall.map 3 1 0 0 2 0 2\n"
        name = self.write("hall.scen", fits + "0 hall.map 3 1 0 0 1 0 1\n")
        self.assertIn("1 passed", self.run_program("tests/tacgrid-vectors", name, "--every", "2"))
        self.write(name, fits + "0 hall.map 4 1 0 0 1 0 1\n")
        output = self.run_program("tests/tacgrid-vectors", name, status=1)
        self.assertIn("hall.scen:3: this is for a map of 4 x 1, but the map is 3 x 1", output)

    def test_skirmish_ends(self):
        self.assertRegex(self.run_program("examples/tacgrid-skirmish", "3"), r"(wins|draw)\.\n$")

    def test_skirmish_trials_count_every_game_and_position(self):
        def rows(*options):
            lines = self.run_program("examples/tacgrid-skirmish", *options).splitlines()[2:]
            return [[int(number) for number in re.findall(r"\d+", line)] for line in lines]

        self.assertEqual([sum(row) for row in rows("--match", "2", "--nodes", "1")], [2, 2, 2, 2])
        fighting, quiet = rows("--cap", "150")
        self.assertEqual(fighting[0] + quiet[0], 150)
        self.assertGreater(fighting[1], fighting[2])

    def test_skirmish_refuses_bad_options(self):
        for options in ("x", "1 2", "--nodes 0", "--match --cap", "--depth 2", "--cap --depth 3"):
            output = self.run_program("examples/tacgrid-skirmish", *options.split(), status=2)
            self.assertIn("usage", output)

    def test_roads_shorten_the_haul(self):
        output = self.run_program("examples/tacgrid-haul")
        without, with_roads = map(int, re.findall(r"(\d+) ticks back", output))
        self.assertLess(with_roads, without)

    def haul(self, text, status=0):
        return self.run_program("examples/tacgrid-haul", self.write("r.json", text), status=status)

    def test_haul_reads_json(self):
        rooms = dict.fromkeys(["E2S0", "E1S0", "E0S0"], "0" * 2500)
        for text in (
            json.dumps(rooms),
            "\ufeff" + json.dumps(rooms, indent=2).replace("\n", "\r\n"),
            json.dumps([{name: digits} for name, digits in rooms.items()]),
        ):
            self.assertIn("Rooms: E2S0 E1S0 E0S0\nLength: 98 steps", self.haul(text))

    def test_haul_reads_the_common_dumps(self):
        digits = "0" * 1200 + "2" * 100 + "1" * 45 + "0" * 1155
        names = ["W2N2", "W1N2"]
        records = [{"_id": "a1", "room": name, "terrain": digits} for name in names]
        numbers = list(map(int, digits))
        tables = [{"name": "rooms", "data": [{"_id": "W2N2"}]}]
        expected = self.haul(json.dumps(dict.fromkeys(names, digits)))
        for dump in (
            dict.fromkeys(names, {"serial": digits, "objects": [{"type": "source", "x": 1}]}),
            dict.fromkeys(names, {"terrain": digits}),
            dict.fromkeys(names, {"terrain": {"serial": digits}}),
            dict.fromkeys(names, numbers),
            dict.fromkeys(names, dict(enumerate(numbers))),
            {record["room"]: {"ok": 1, "terrain": [record]} for record in records},
            records,
            [{"name": name, "serial": digits} for name in names],
            [{"ok": 1, "terrain": [record]} for record in records],
            {"description": "a map", "rooms": records},
            {"shard3": dict.fromkeys(names, digits)},
            {"collections": [*tables, {"name": "rooms.terrain", "data": records}]},
        ):
            self.assertEqual(self.haul(json.dumps(dump)), expected)

    def test_haul_refuses_broken_files(self):
        two = f'{{"E0S0": "{"0" * 2500}",\n"E1S0": "{"0" * 2500}"'
        for text, cause in (
            (two + ",", "r.json:2: .* near end of file"),
            (two, "r.json:2: .* near end of file"),
            (two + ', "E2S0": "000"}', "E2S0: expected a string of 2,500 digits"),
            (two + ', "E2S0": 0}', "E2S0: expected a string of 2,500 digits"),
            (two + ', "home": ""}', "home: not a room name"),
            (two + ', "E2S0": {"serial": "4"}}', "E2S0: expected a string of 2,500 digits"),
            (two + ', "E0S0": ""}', "r.json:2: duplicate object key"),
            (two + ', "e0s0": ""}', "e0s0: the room is given twice"),
            ('{"terrain": [{"room": "E0S0", "x": 1, "y": 0, "type": "wall"}]}', "encoded=1"),
            (json.dumps({"E0S0": [[0] * 50] * 50}), "E0S0: expected a string"),
            ("[1]", "expected an object"),
            ("{}", "no rooms found"),
        ):
            self.assertRegex(self.haul(text, status=1), cause)

    def test_defence_plays(self):
        output = self.run_program("examples/tacgrid-defence")
        self.assertRegex(output, r"(?s)Scouts.*tower goes up.*towers shoot")

    def benchmark(self, job, grid):
        arguments = ("--job", job, "--map", grid, "--passes", "1", "--json")
        return json.loads(self.run_program("bench/tacgrid-bench", *arguments))

    def assert_methods_agree(self, rows, *methods):
        runs = {}
        for row in rows:
            runs.setdefault((row["job"], row["map"]), []).append(row)
        for run, own in runs.items():
            self.assertLessEqual(set(methods), {row["method"] for row in own}, run)
            self.assertEqual(len({row["checksum"] for row in own}), 1, run)

    def test_benchmark_methods_agree(self):
        slow = () if SANITIZED else ("turn", "growth")
        for job in ("order", "dilate-100", "fire-512", "danger-4096") + slow:
            self.assert_methods_agree(self.benchmark(job, "mixed-20"), "tacgrid")

    def test_benchmark_baseline_agrees(self):
        rows = "1 1 2 1 -1 1 1 3 1\n1 -1 1 1 1 40 1 1 1\n" * 3 + "1 0 1 1 1 1 2 2 -1\n"
        hexes_in_rows = self.write("rows.costs", "hex-odd-r 9 7\n" + rows)
        jobs = ("area", "threat*", "reach*", "safe", "side*", "phase", "sight*", "route*")
        jobs += ("influence", "regions")
        for job in jobs:
            rows = [row for row in self.benchmark(job, "mixed-20") if "atlas" not in row["job"]]
            self.assert_methods_agree(rows, "baseline", "tacgrid")
        for job in ("threat-hex*", "reach-list", "sight", "route-octile"):
            self.assert_methods_agree(self.benchmark(job, hexes_in_rows), "baseline", "tacgrid")
        views = [row for row in self.benchmark("view", "mixed-20") if row["method"] != "libtcod"]
        self.assert_methods_agree(views, "baseline", "tacgrid")
        for map_name in ("mixed-20", hexes_in_rows):
            rows = self.benchmark("field*", map_name)
            if map_name == hexes_in_rows:
                # Its baseline breaks no ties across a free tile.
                rows = [row for row in rows if row["job"] != "field-owners"]
            repairs = [row for row in rows if row["job"] == "field-repair"]
            self.assert_methods_agree(repairs, "recompute", "tacgrid")
            self.assert_methods_agree([r for r in rows if r not in repairs], "baseline", "tacgrid")

    def test_benchmark_takes_a_move_back(self):
        rows = self.benchmark("undo", "mixed-20")
        self.assert_methods_agree(rows, "rebuild", "edit-back", "tacgrid")

    def test_benchmark_measures_an_atlas(self):
        self.assert_methods_agree(self.benchmark("route-atlas*", "mixed-50"), "no-atlas", "tacgrid")
        making, editing = self.benchmark("atlas*", "mixed-50")
        self.assertGreater(making["bytes_a_tile"], 50)
        self.assertLess(editing["ns"], making["ns"])

    def test_benchmark_races_each_tier_against_a_baseline_of_its_own(self):
        arguments = ("--job", "reach-6", "--map", "mixed-20", "--isa", "all", "--passes", "1")
        rows = json.loads(self.run_program("bench/tacgrid-bench", *arguments, "--json"))
        self.assert_methods_agree(rows, "baseline", "tacgrid", "buckets")
        theirs, ours = (
            [row["isa"] for row in rows if row["method"] == name]
            for name in ("baseline", "tacgrid")
        )
        self.assertEqual(theirs, ours)

    def test_benchmark_skips_a_job_that_does_not_fit(self):
        arguments = ("--job", "phase", "--map", "mixed-3")
        output = self.run_program("bench/tacgrid-bench", *arguments, status=2)
        self.assertIn("too few tiles are open", output)

    @unittest.skipIf(SANITIZED, "it takes too long")
    def test_benchmark_sweep_sums_up_its_points(self):
        *rows, worst, jump = self.benchmark("sweep", "mixed-4")
        self.assert_methods_agree(rows, "baseline", "tacgrid")
        theirs, ours = rows[::2], rows[1::2]
        self.assertTrue(all(row["chosen"] for row in ours))
        # The rows are rounded, so one that shows 10.0 tiles may or may not count.
        gains = [(b["tiles"], a["ns"] / b["ns"]) for a, b in zip(theirs, ours, strict=True)]
        self.assertLess(worst["gain"], min(gain for tiles, gain in gains if tiles > 10) + 0.02)
        self.assertGreater(worst["gain"], min(gain for tiles, gain in gains if tiles >= 10) - 0.02)
        jumps = [b["ns"] / a["ns"] for a, b in pairwise(ours) if not b["map"].endswith("=1")]
        self.assertAlmostEqual(jump["jump"] / max(jumps), 1, delta=0.02)

    def test_vector_runner_can_fail(self):
        case = {"op": "area_from", "width": 3, "height": 1, "at": [0, 0], "ranges": [[1, 1]]}
        cases = [{**case, "expect": ["110"]}, {**case, "expect": ["111"]}, {"op": "new"}, case]
        name = self.write("cases.jsonl", "\n".join(map(json.dumps, cases)))
        output = self.run_program("tests/tacgrid-vectors", name, status=1)
        self.assertTrue(output.endswith("1 passed, 3 failed\n"), output)

    def test_vector_runner_refuses_unknown_keys(self):
        link = {"entries": [[0, 0]], "exits": [[2, 0]], "cost": 1, "pays_exit": False}
        case = {"op": "move", "width": 3, "height": 1, "cost": [[1, -1, 1]], "links": [link]}
        case |= {"start": [0, 0], "budget": 1, "expect": [[0, -1, 1]]}
        cases = [case, {**case, "turnz": 2}, {**case, "links": [{**link, "toll": 1}]}]
        name = self.write("cases.jsonl", "\n".join(map(json.dumps, cases)))
        output = self.run_program("tests/tacgrid-vectors", name, status=1)
        self.assertIn("unknown key 'turnz'", output)
        self.assertIn("unknown key 'links.toll'", output)
        self.assertTrue(output.endswith("1 passed, 2 failed\n"), output)

    def compile_c(self, *sources):
        compiler = (
            ["clang", "-fsanitize=address,undefined"] if SANITIZED else [os.getenv("CC", "cc")]
        )
        strict = ["-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/include"]
        library = BUILD / "kernel/libtacgrid.a"
        subprocess.run([*compiler, *strict, *sources, library], cwd=self.folder, check=True)
        return self.folder / "a.out"

    def test_manual(self):
        pages = [
            page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if blocks(page, "c")
        ]
        self.assertGreaterEqual(len(pages), 2)
        for page in pages:
            program = self.compile_c(self.write("page.c", blocks(page, "c")))
            self.assertEqual(self.run_program(program), blocks(page, "text"), page)

    def test_recipes_in_other_games(self):
        code = blocks(ROOT / "docs/recipes.md", "c").replace("int main(", "int run_recipes(")
        recipes = self.write("recipes.c", re.sub(r"^static ", "", code, flags=re.MULTILINE))
        program = self.compile_c(ROOT / "tests/pasted.c", recipes)
        self.assertEqual(self.run_program(program), "300 boards\n")

    def test_every_symbol_has_the_prefix(self):
        listed = subprocess.check_output(["nm", "-g", BUILD / "kernel/libtacgrid.a"], text=True)
        names = re.findall(r" [TDRB] _?(\w+)$", listed, re.MULTILINE)
        self.assertIn("tac_version", names)
        self.assertEqual([name for name in names if not re.match("tac_|_*asan", name)], [])


result = unittest.main(exit=False).result
failed = len(result.failures) + len(result.errors)
print(f"{result.testsRun - failed} passed, {failed} failed")
sys.exit(failed > 0)
