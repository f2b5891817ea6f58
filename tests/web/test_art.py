"""The user's own themes, images and masks, and typed coordinates."""
import json
from pathlib import Path

import numpy as np

from support.art import WIDE, ArtTest
from support.kept import BLOCK, BLUE, GREEN, LEVEL, RED, has_colour


class Art(ArtTest):
    def theme(self, folder: str, **colours: tuple) -> Path:
        for name, colour in colours.items():
            self.image(f"{folder}/{name}.png", colour)
        return self.folder / folder

    def colours(self) -> set[tuple]:
        picture = self.shown()
        return {colour for colour in (RED, GREEN, BLUE) if has_colour(picture, colour)}

    def expect_colours(self, *colours: tuple) -> None:
        self.browser.wait_for(lambda: self.colours() == set(colours), f"the colours {colours}")

    def test_a_dropped_folder_is_applied_replaced_and_kept(self) -> None:
        self.visit()
        mine = self.theme("mine", fill=BLUE)
        self.image("mine/art/edge.png", GREEN)
        self.put("mine/theme.txt", "grass = art/edge.png\n")
        self.put("mine/LICENSE", "Not art")
        self.drop_files(mine)
        self.expect_colours(BLUE, GREEN)
        self.visit()
        self.assertEqual((self.title(), self.colours()), ("terrain - level.sward *", {BLUE, GREEN}))
        self.press_in_row("mine: Folder", "Download")
        self.assertEqual(self.unzipped("mine.zip").keys(),
                         {"mine/fill.png", "mine/art/edge.png", "mine/theme.txt"})

        self.drop_files(self.theme("bad/mine", holiday=RED))
        self.browser.wait_for(lambda: "this is not a theme" in self.text("log"), "the refusal")
        self.ask("reload")
        self.assertEqual(self.colours(), {BLUE, GREEN})
        self.drop_files(self.theme("new/mine", fill=RED))
        self.expect_colours(RED)
        self.visit()
        self.assertEqual(self.colours(), {RED})
        self.expect_rows("level.sward: Unsaved level", *["mine: Folder"] * 2)
        self.press_in_row("mine: Folder", "Open", 1)
        self.expect_colours(BLUE, GREEN)

    def test_a_level_keeps_its_own_copy_of_the_theme_that_came_with_it(self) -> None:
        self.visit()
        level = {**LEVEL, "styles": [], "settings": {"theme": "../themes/mine"}}
        self.drop_files(self.theme("mine", fill=BLUE), self.put("hill.sward", level))
        self.expect_colours(BLUE)
        self.assertEqual(self.title(), "terrain - hill.sward")
        self.ask("close")
        self.drop_files(self.theme("other/mine", fill=RED, grass=GREEN))
        self.expect_colours(RED, GREEN)
        self.visit()
        self.press_in_row("hill.sward", "Open")
        self.expect_colours(BLUE)

    def test_images_that_are_picked_with_a_theme_txt_are_a_theme_and_can_be_undone(self) -> None:
        self.visit()
        self.offer_files(self.image("fill.png", RED), self.put("theme.txt", "version = 1\n"))
        self.expect_colours(RED)
        self.assertEqual(self.title(), "terrain *")
        self.press_with_control("z")
        self.assertEqual((self.title(), self.colours()), ("terrain", set()))

    def test_a_dropped_image_goes_to_the_open_slot(self) -> None:
        self.visit(WIDE)
        self.open_slot("fill")
        self.drop_files(self.put("broken.png", b"not an image"))
        self.browser.wait_for(lambda: "broken.png" in self.text("log"), "the refusal")
        self.drop_files(self.image("red.png", RED))
        self.expect_colours(RED)
        self.visit()
        self.assertEqual((self.title(), self.colours()), ("terrain - level.sward *", {RED}))
        self.expect_rows("level.sward: Unsaved level", "red.png: File")

    def saved_points(self) -> np.ndarray:
        self.ask("save out.sward")
        level = json.loads(self.downloaded("out.sward").read_text())
        return np.array(level["shapes"][0]["rings"][0])

    def test_a_mask_is_traced_and_is_still_a_level_after_a_reload(self) -> None:
        self.visit(scene="model", set=["view=albedo", "filter=nearest"])
        mask = np.zeros((40, 60, 4))
        mask[10:30, 5:45] = 255
        self.tap_control("Menu")
        self.answer_picker("Trace a mask", self.put("mask.png", mask))
        self.browser.wait_for(lambda: self.title() == "terrain - mask.png", "the level")
        self.browser.wait_for(lambda: any(each.get("scene") for each in self.stored()), "its copy")
        self.visit(set=["view=albedo", "filter=nearest"])
        self.assertEqual(self.title(), "terrain - mask.png")
        self.assertCountEqual(self.saved_points().tolist(), [[5, 10], [45, 10], [45, 30], [5, 30]])

    def test_coordinates_are_typed(self) -> None:
        self.visit()
        self.open_level()
        self.press_keys("l")
        self.press_with_control("a")
        self.press_keys("t", *"-12.5,39", "Backspace", "0", "Enter")
        self.assertTrue(self.title().startswith("terrain"))  # 1, 2 and 3 are the scenes' keys too
        np.testing.assert_allclose(self.saved_points(), np.subtract(BLOCK, BLOCK[0]) + (-12.5, 30))
