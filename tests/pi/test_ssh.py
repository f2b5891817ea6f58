"""With no display, only a user who came by ssh is told how to reach the screen."""
from support.program import DATA, ProgramTest

ADVICE = "To use this machine's own screen"
SSH = {"SSH_CONNECTION": "client 1 server 22"}
WORDS = DATA / "outlines" / "square.json", "--size=32x32", "-o", "out.png"


class OverSsh(ProgramTest):
    def test_it_says_how_unless_no_window_was_wanted(self) -> None:
        self.assertIn(ADVICE, self.sward(*WORDS, env=SSH).stderr)
        self.assertNotIn(ADVICE, self.sward(*WORDS).stderr)
        self.assertNotIn(ADVICE, self.sward("render", *WORDS, env=SSH).stderr)
        chosen = {**SSH, "SDL_VIDEODRIVER": "offscreen"}
        self.assertNotIn(ADVICE, self.sward(*WORDS, env=chosen).stderr)
