"""docs/reference.md holds all that the headers declare."""
import re
import unittest

from support.install import public_functions
from tools.reference_page import COMMENT, HEADERS, PAGE, entries, parts, prose, rewritten


class Reference(unittest.TestCase):
    def test_the_page_is_current(self) -> None:
        self.assertTrue(PAGE.read_text() == rewritten(), "run make docs")

    def test_every_declaration_has_a_comment(self) -> None:
        self.assertEqual([entry.code for header in HEADERS for entry in entries(header.read_text())
                          if entry.code and not entry.comment], [])

    def test_every_function_and_type_has_a_heading(self) -> None:
        code = re.sub(COMMENT, "", "".join(header.read_text() for header in HEADERS))
        headings = " ".join(re.findall(r"(?m)^###.*", rewritten()))
        self.assertEqual(set(re.findall(r"\bsward_\w+", code)),
                         set(re.findall(r"\bsward_\w+", headings)))

    def test_cmake_builds_every_function(self) -> None:
        self.assertEqual(parts().keys(), public_functions())
        self.assertLessEqual(set(parts().values()),
                             {"core", "image_files", "level_files", "world_files"})

    def test_a_comment_belongs_to_what_follows_it_at_once(self) -> None:
        text = ("/* One\n * two. */\nvoid sward_a(void);\n\nvoid sward_b(void);\n/* C. */\n"
                "typedef struct sward_c {\n    int x; /* { */\n\n    void (*f)(void);\n"
                "} sward_c;\n")
        self.assertEqual([(entry.comment, entry.names()) for entry in entries(text)],
                         [("One\ntwo.", ["sward_a"]), ("", ["sward_b"]), ("C.", ["sward_c"])])
        self.assertEqual(prose("As sward_a(), `*p` or u * q:\n\n    f(*p);"),
                         "As `sward_a()`, `*p` or u \\* q:\n\n```c\nf(*p);\n```")
