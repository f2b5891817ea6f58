"""Converting heightmaps and worlds, against an independent reader and writer."""
import json
import struct
import zlib
from typing import Any, Iterator

import numpy as np

from support.program import ProgramTest
from support.surfaces import UNSIMPLIFIED, Surface, read_surface
from support.worlds import (SOLID, Heightmap, Land, World, ball, encode, encode_heights, fill, goto,
                            head, join, land_section, read_world, section, sections_in, start,
                            write_world)

CENTRE, RADIUS, FAR = (31.3, 32.6, 30.9), 14, (100000, -8000000, -100001)
DONE = section(b"DONE")


def noise(shape: tuple[int, int, int], seed: int = 1) -> World:
    density, material = np.random.default_rng(seed).integers(0, 256, (2, *shape), np.uint8)
    return World(density, material, (-7, 2 ** 23, -2 ** 23), True)


class Worlds(ProgramTest):
    def surfaces(self, name: Any, *words: Any) -> Iterator[Surface]:
        for out in "a mesh.glb", "a mesh.obj":
            self.sward("convert", name, out, *UNSIMPLIFIED, *words)
            yield read_surface(self.folder / out)

    def refused(self, pattern: str, *words: Any) -> None:
        before = sorted(self.folder.iterdir())
        self.assertRegex(self.sward(*words, status=1).stderr, f"^{pattern}.*\n$")
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def facts(self, name: Any) -> dict:
        return json.loads(self.sward("info", name, "--json").stdout)

    def test_a_world_is_kept_exactly_and_always_as_the_same_bytes(self) -> None:
        world = noise((64, 96, 32))
        world.density[32:, 32:], world.material[32:, 32:] = 200, 3
        self.sward("convert", write_world(self.folder / "a.swvox", world), "b.swvox")
        self.assertEqual(read_world(self.folder / "b.swvox"), world)
        self.sward("convert", "b.swvox", "c.swvox")
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("b.swvox", "c.swvox")))

    def test_optional_sections_and_flags_are_passed_over(self) -> None:
        self.put("a.swvox", head((1, 1, 2), flags=6) + fill(1, 9, 8) + section(b"note", b"later")
                 + fill(1, 9, 8) + DONE)
        self.sward("convert", "a.swvox", "b.swvox")
        self.assertEqual((self.folder / "b.swvox").read_bytes(),
                         head((1, 1, 2)) + fill(2, 9, 8) + DONE)

    def test_a_file_that_lies_is_refused_at_its_place(self) -> None:
        one, air = head((1, 1, 1)), fill(1, 0, 0)
        for pattern, data in [
                ("8: .*version 3, from a newer", head((1, 1, 1), version=3) + air + DONE),
                ("20: the size is 0x1x1", head((0, 1, 1)) + DONE),
                ("20: the size is 4096x4096x4096", head((4096,) * 3) + air + DONE),
                ("32: the origin", head((1, 1, 1), (0, 2 ** 23 + 1, 0)) + air + DONE),
                ("70: the size needs 4194304 chunks", head((2048, 1, 2048)) + air + DONE),
                ("52: there are more chunks", one + fill(2 ** 32 - 1, 0, 0) + DONE),
                ("52: the FILL section has 1 bytes", one + section(b"FILL", b"1") + DONE),
                ("52: a MORE section", one + section(b"MORE") + air + DONE),
                ("52: a GOTO section", one + goto((0, 0, 0)) + air + DONE),
                ("12: expected a HEAD", one[:12] + air + DONE),
                ("82: there is more", one + air + DONE + b"\0"),
                *(("60: chunk 0 is not", one + section(b"VOXL", stream) + DONE) for stream in (
                    b"", b"plain", zlib.compress(bytes(65535)), zlib.compress(bytes(10 ** 7)),
                    zlib.compress(bytes(65536)) + b"\0"))]:
            with self.subTest(pattern):
                self.put("bad.swvox", data)
                self.refused(f"bad.swvox: byte {pattern}", "convert", "bad.swvox", "out.glb")
                self.refused(f"bad.swvox: byte {pattern}", "info", "bad.swvox")

    def test_a_source_that_lies_is_refused_at_its_place(self) -> None:
        flat = np.zeros((2, 2), np.uint16)
        heights, live = encode_heights(Heightmap(flat)), head((1, 2, 1), (-1, -36, -1))[12:] + DONE
        [(_, numbers), (_, band)] = sections_in(heights)
        sound, two = join(heights, live), head((2, 1, 1), (0, -48, 0), version=2)
        vast = section(b"HMAP", struct.pack("<2i", 16385, 16385) + numbers[8:])
        self.sward("info", self.put("sound.swvox", sound))
        for pattern, data in [
                ("12: both ROOT", sound[:20] + bytes(48) + sound[68:]),
                ("12: .*out of order",
                 start(2) + section(b"ROOT", struct.pack("<4I", 99, 98, 0, 1)) * 2 + sound[68:]),
                (f"{len(sound) - 1}: the file is cut short", sound[:-1]),
                (".*the part that starts here is damaged",
                 sound[:-len(live)] + head((1, 3, 1), (-1, -36, -1))[12:] + DONE),
                (".*more after the heights", join(heights + section(b"BAND", band), live)),
                ("128: band 0 is not", join(vast + section(b"BAND", band) * 513, live)),
                ("128: band 0 is not", join(heights[:52] + section(b"BAND", band[:-1]), live)),
                (".*has 300, of only 4",
                 join(encode_heights(Heightmap(flat, 9, flat + 300, 4)), live)),
                ("76: .*out of range", join(encode_heights(Heightmap(flat, np.nan)), live)),
                ("68: .*do not suit", join(heights, head((1, 2, 1))[12:] + DONE)),
                ("52: a HMAP section", two + heights + DONE),
                ("60: .*version 2 of the generator",
                 two + land_section(Land(2, 0, 0, 1, 1, 1, 0)) + DONE),
                ("60: .*out of range", two + land_section(Land(1, 9, 0, 1, 1, 1, 0)) + DONE),
                ("52: chunk 2,0,0 is", two + goto((2, 0, 0)) + DONE),
                ("70: chunk 0,0,0 is out of order", two + fill(1, 9, 9) + goto((0, 0, 0)) + DONE)]:
            with self.subTest(pattern):
                self.put("bad.swvox", data)
                self.refused(f"bad.swvox: byte {pattern}", "info", "bad.swvox")

    def test_a_far_ball_is_closed_and_has_its_shape(self) -> None:
        file = write_world(self.folder / "ball.swvox", ball(CENTRE, RADIUS, origin=FAR))
        for scale in 1, 0.3:
            for surface in self.surfaces(file, "--set", f"export.scale={scale}"):
                self.assertTrue(surface.is_closed())
                self.assertAlmostEqual(surface.volume() / (4 / 3 * np.pi * (scale * RADIUS) ** 3),
                                       1, delta=0.01)
                out = surface.positions / scale - FAR - CENTRE
                np.testing.assert_allclose(np.linalg.norm(out, axis=-1), RADIUS, atol=0.04)
                np.testing.assert_allclose(surface.normals, out / RADIUS, atol=0.04)
                np.testing.assert_allclose(np.linalg.norm(surface.normals, axis=-1), 1, atol=2e-4)

    def test_noise_is_closed_even_at_the_sides_of_its_world(self) -> None:
        world = noise((64, 32, 32))
        world.density[4:28] = world.density[36:60] = 0
        for surface in self.surfaces(write_world(self.folder / "noise.swvox", world)):
            self.assertTrue(surface.is_closed())
            self.assertTrue((surface.positions.min((0, 1)) < world.origin).all())

    def test_materials_reach_the_mesh_with_their_tiles_colours(self) -> None:
        world = ball(CENTRE, RADIUS)
        world.material[28:], world.material[:, 36:] = 1, 200
        self.put("tiles/0.png", np.tile([[255, 0, 0], [121, 0, 0]], (2, 1, 1)))
        self.put("tiles/1.png", np.tile([0, 0, 255], (2, 2, 1)))
        palette = np.full((256, 3), 0.2159)
        palette[:2] = [0.5029, 0, 0], [0, 0, 1]
        glb, obj = self.surfaces(write_world(self.folder / "a.swvox", world), "--tiles", "tiles")
        for surface in glb, obj:
            ends = [tuple(np.moveaxis(to(surface.positions).astype(int), -1, 0))
                    for to in (np.floor, np.ceil)]
            np.testing.assert_array_equal(surface.materials(), np.where(
                world.density[ends[0]] >= SOLID, *(world.material[end] for end in ends)))
            self.assertTrue((surface.ids == surface.ids[:, :1]).all())
            self.assertTrue((surface.weights.sum(-1) == 1).all())
        np.testing.assert_allclose(glb.colours, palette[glb.materials().astype(int)], atol=1e-4)
        dominant = [np.bincount(corners).argmax() for corners in obj.materials().astype(int)]
        np.testing.assert_allclose(obj.colours[:, 0], palette[dominant], atol=1e-4)

    def test_a_heightmap_becomes_a_closed_slab(self) -> None:
        z, x = np.indices((40, 70))
        self.put("ramp.png", (600 * x + 300 * z).astype(np.uint16))
        heights = (600 * x + 300 * z) / 65535 * 40
        self.sward("convert", "ramp.png", "ramp.swvox", "--set", "heightmap.height=40")
        for surface in (*self.surfaces("ramp.png", "--set", "heightmap.height=40"),
                        *self.surfaces("ramp.swvox")):
            self.assertTrue(surface.is_closed())
            self.assertAlmostEqual(surface.volume() / (heights + 4.5).sum(), 1, delta=0.02)
            points = surface.positions.reshape(-1, 3)
            top = points[(points[:, ::2] % 1 == 0).all(1) & (points[:, 1] > -1)]
            self.assertEqual(len(np.unique(top, axis=0)), heights.size)
            np.testing.assert_allclose(top[:, 1], heights[tuple(top[:, ::-2].T.astype(int))],
                                       atol=0.03)

    def test_info_counts_what_the_file_and_its_mesh_hold(self) -> None:
        world = ball((15, 15, 15), 9, (3, 1, 1), FAR)
        world.density[64:] = 255
        facts = self.facts(write_world(self.folder / "a.swvox", world))
        positions = next(self.surfaces("a.swvox")).positions
        self.assertEqual(facts["bounds"], [*positions.min((0, 1)), *positions.max((0, 1))])
        self.assertEqual([facts[name] for name in ("stored_chunks", "solid_voxels", "triangles")],
                         [1, (world.density >= SOLID).sum(), len(positions)])
        self.assertEqual(self.facts(self.put("air", head((1, 1, 1)) + fill(1, 0, 0) + DONE))
                         ["bounds"], [])

    def test_the_wrong_pairing_is_refused(self) -> None:
        self.put("a.swvox", encode(ball(CENTRE, 3)))
        self.put("level.json", [[[0, 0], [9, 0], [0, 9]]])
        for out in "out.json", "out.sward":
            self.refused("a.swvox: byte 0: expected a level.* .glb, .tscn or .r16", "convert",
                         "a.swvox", out)
        self.refused("level.json: byte 0: expected a heightmap or a world", "convert",
                     "level.json", "out.swvox")

    def test_an_input_is_never_replaced(self) -> None:
        data = encode(ball(CENTRE, 3))
        for name, out in ("a.swvox", "./a.swvox"), ("b.mtl", "b.obj"), ("c.obj", "c.obj"):
            file = self.put(name, data)
            self.refused(f".*{name}: will not write over", "convert", name, out)
            self.assertEqual(file.read_bytes(), data)
