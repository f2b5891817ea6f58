"""The unit tests under qemu. With WHOLE=1, the slow ones too."""
import os
import re
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.pi import ARCHITECTURES, emulator
from support.program import BUILD, ROOT

# Each takes qemu seconds. No test of a NEON path against its plain twin belongs here.
SLOW = {
    "no_ray_slips_between_triangles",
    "strokes_change_what_is_under_the_brush_and_nothing_else",
    "patched_chunks_and_chains_are_those_of_a_rebuild",
    "so_are_mitres_and_convex_pieces_as_ground_breaks_loose",
    "so_are_square_corners",
    "so_are_those_of_a_level_that_is_set_whole_each_time",
    "the_same_edits_give_the_same_bytes",  # which has a test of its own here
    "a_failed_allocation_leaves_the_level_as_it_was",
    "fast_matches_libetc1_and_best_beats_it_by_a_decibel",
    "hard_patterns_are_no_worse_than_in_libetc1",
    "best_finds_the_best_block_there_is",
    "crossing_outlines",
    "outlines_on_a_grid_that_touch_and_overlap",
    "a_grid_that_doubles_cannot_hold",
    "skew_is_within_the_limit_and_near_it",
    "random_volumes_are_watertight_and_agree_across_chunks",
    "no_damaged_byte_causes_a_crash_or_a_large_allocation",
    "pictures_keep_their_quality_and_best_beats_fast",
    "the_order_of_jobs_changes_nothing_and_progress_ends_at_one",
    "a_stroke_changes_only_the_meshes_and_light_that_it_names",
    "after_random_strokes_patched_meshes_equal_a_full_remesh",
    "sculpting_survives_a_lack_of_memory",
    "a_changed_byte_gives_a_model_or_a_cause",
    "progress_runs_once_over_all_levels_and_faces",
    "no_ray_gets_into_the_ground_between_levels_even_while_they_change",
    "a_budget_shortens_the_detail_and_a_flight_keeps_within_it",
    "after_random_edits_and_moves_the_buffers_hold_what_a_fresh_view_makes",
    "jobs_may_run_in_the_background_while_the_world_is_changed_or_replaced",
    "memory_may_run_out_anywhere_and_the_next_frame_makes_up_for_it",
    "a_codec_gives_the_same_file_through_the_hook_and_states_its_true_loss",
    "every_frame_is_the_same_with_threads_as_without",
    "the_material_chooses_what_grows",
    "what_is_shown_depends_on_the_world_and_the_view_alone_and_undo_is_exact",
    "tiles_give_what_the_whole_would",
    "decimation_keeps_within_the_limit",
    "a_coarse_level_has_the_long_range_plants_in_the_same_places",
}
TRIPLETS = {"arm64": "aarch64-linux-gnu", "armhf": "arm-linux-gnueabihf"}
SOURCES = sorted((ROOT / "tests" / "unit").glob("test_*.c"))


def names_in(source: Path) -> set[str]:
    return set(re.findall(r"cmocka_unit_test\w*\(\s*(\w+)", source.read_text()))


def run_one(architecture: str, source: Path, pattern: str) -> subprocess.CompletedProcess:
    program = BUILD / architecture / "tests" / "unit" / source.stem
    return subprocess.run([*emulator(architecture, SWARD_TEST=pattern), program], cwd=ROOT,
                          env={**os.environ, "CMOCKA_MESSAGE_OUTPUT": "stdout"}, text=True,
                          errors="replace", stdin=subprocess.DEVNULL, capture_output=True,
                          timeout=1200)


class Units(unittest.TestCase):
    def run_all(self, architecture: str) -> None:
        left_out = set() if os.environ.get("WHOLE") == "1" else SLOW
        jobs = [(source, pattern) for source in SOURCES for names in [names_in(source)]
                for pattern in (sorted(names - left_out) if names & left_out else ["*"])]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = list(pool.map(lambda job: run_one(architecture, *job), jobs))
        passed = 0
        for (source, pattern), done in zip(jobs, results):
            with self.subTest(source.name, pattern=pattern):
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
                count = done.stdout.count("[       OK ]")
                self.assertGreater(count, 0)
                passed += count
        print(f"{architecture}: {passed} unit tests passed, {len(left_out)} slow ones left out")

    def test_every_architecture(self) -> None:
        for architecture in ARCHITECTURES:
            self.run_all(architecture)

    def test_the_neon_paths_are_what_was_built(self) -> None:
        """Otherwise the tests of each against its plain twin would compare the twin with itself."""
        def listing(architecture: str, name: str) -> str:
            return subprocess.check_output(
                [f"{TRIPLETS[architecture]}-objdump", "-dr", BUILD / architecture / "obj" / name],
                text=True)
        for architecture, load in ("arm64", r"\sld4\s"), ("armhf", r"\svld4\."):
            self.assertRegex(listing(architecture, "src/lib/voxel/signs_neon.o"), load)
            self.assertIn("sward_signs_neon", listing(architecture, "src/lib/voxel/mesher.o"))
        four_floats = r"\sfmul\s+v\d+\.4s"
        self.assertRegex(listing("arm64", "src/lib/model/bvh_cast.o"), four_floats)
        self.assertNotRegex(listing("arm64", "plain/bvh_cast.o"), four_floats)

    def test_the_same_edits_give_the_same_bytes(self) -> None:
        name, source = "the_same_edits_give_the_same_bytes", ROOT / "tests/unit/test_live_edits.c"
        here = subprocess.check_output([BUILD / "tests/unit" / source.stem], text=True,
                                       env={**os.environ, "SWARD_TEST": name})
        digests = {re.search(r"digest \w+", printed)[0] for printed in
                   [here, *(run_one(each, source, name).stdout for each in ARCHITECTURES)]}
        self.assertEqual(len(digests), 1, digests)

    def test_the_slow_ones_exist_and_the_manual_counts_them(self) -> None:
        self.assertEqual(SLOW.difference(*map(names_in, SOURCES)), set())
        self.assertRegex((ROOT / "docs/platforms.md").read_text(), f"less {len(SLOW)} slow ones")
