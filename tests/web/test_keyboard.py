"""The page with a keyboard alone, and as a screen reader is told of it."""
from support.browser import SHIFT
from support.kept import KeptTest

FILL = "terrain/fill.glsl"
CONTROL_ROLES = {"button", "textbox", "combobox", "switch", "application", "DisclosureTriangle"}


class Keyboard(KeptTest):
    def focus(self) -> str:
        return self.browser.run("(it => it.ariaLabel ?? it.textContent)(document.activeElement)")

    def strike(self, key: str, modifiers: int = 0) -> None:
        self.browser.key(True, key, modifiers)
        self.browser.key(False, key, modifiers)
        self.settle()

    def tab_to(self, label: str, modifiers: int = 0) -> list[str]:
        """Returns all that had the focus on the way."""
        passed = []
        while self.focus() != label:
            self.assertLess(len(passed), 60, passed)
            self.strike("Tab", modifiers)
            passed.append(self.focus())
        return passed

    def check_names(self) -> None:
        nodes = [node for node in self.browser.send("Accessibility.getFullAXTree")["nodes"]
                 if not node["ignored"] and node["role"]["value"] in CONTROL_ROLES]
        self.assertGreater(len(nodes), 5)
        self.assertEqual([node for node in nodes if not node["name"]["value"].strip()], [])

    def test_every_control_is_reached_and_named(self) -> None:
        self.visit()
        self.assertEqual(self.focus(), "The scene")
        drawn = [each["label"] for each in self.controls() if each["kind"] != "text"]
        self.assertEqual(self.tab_to(drawn[-1]), drawn)
        self.tab_to("Menu", SHIFT)
        self.strike("Enter")
        for _ in range(20):
            if "focused" not in (self.control("Export") or {"states": ""})["states"]:
                self.strike("ArrowDown")
        self.strike("Enter")
        self.assertEqual((self.focus(), self.of("typing", "value")), ("Name", "level.glb"))
        self.strike("ArrowDown")
        self.strike("Escape")
        self.assertEqual((self.focus(), list(self.browser.downloads.glob("*"))), ("Menu", []))

        self.tab_to("Settings")
        self.strike("Enter")
        self.assertIsNone(self.control("Reset all"))
        self.tab_to("Reset all")
        with self.subTest("the panel's names"):
            self.check_names()
        self.of("canvas", "focus()")
        self.ask("set view uv")  # which draws a frame, and must not move the focus
        self.assertEqual(self.tab_to("Kept", SHIFT), ["Console", "Shaders", "Kept"])
        for pane in "Kept", "Shaders", "Console":
            self.tab_to(pane)
            self.strike("Enter")
            with self.subTest(f"the names under {pane}"):
                self.check_names()
        self.of("command", "focus()")
        self.strike("Escape")
        self.assertEqual((self.focus(), self.of("console-pane", "hidden")), ("Console", True))

    def marked_lines(self) -> list[str]:
        return self.browser.run(
            "[...document.querySelectorAll('#shader-lines .error')].map(line => line.textContent)")

    def test_a_shaders_error_is_marked_at_its_line_and_its_download_opens_again(self) -> None:
        self.visit(set="quality=low")
        self.show_pane("shaders")
        lines = self.of("shader-text", "value").split("\n")
        self.assertEqual(self.of("shader-lines", "lastChild.textContent"), str(len(lines)))
        end = max(i for i, line in enumerate(lines) if line == "}")
        broken = "\n".join([*lines[:end], "    gl_FragColor(1.0);", *lines[end:]])
        self.type_shader(broken)
        self.assertEqual(self.browser.wait_for(self.marked_lines, "the mark"), [str(end + 1)])
        self.assertRegex(self.text("problems"), f"^{FILL}:{end + 1}: 'gl_FragColor'")
        self.of("shader-text", "scrollTop = 0")
        self.press_element("problems.firstChild")
        self.assertEqual(self.of("shader-text", "selectionStart"),
                         broken.index("    gl_FragColor(1"))
        mark = self.browser.run("document.querySelector('.error').getBoundingClientRect().y")
        self.assertTrue(self.box("shader-text")["top"] < mark < self.box("shader-text")["bottom"])

        self.press("shader-download")
        file = self.downloaded("fill.glsl")
        self.browser.run("window.confirm = () => true")
        self.press("shader-revert")
        self.browser.wait_for(lambda: not self.marked_lines(), "the mark to go")
        self.offer_files(file)
        self.browser.wait_for(self.marked_lines, "the mark")
        self.assertEqual(self.of("shader-text", "value"), broken)
