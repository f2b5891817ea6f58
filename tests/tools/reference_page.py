"""Writes docs/reference.md from the public headers. A header is paragraphs, each a comment and the
declarations that it describes. The first is about the whole, and a few words alone are a title."""
import re
import textwrap
from pathlib import Path
from typing import Iterator, NamedTuple

from support.program import ROOT

PAGE = ROOT / "docs/reference.md"
HEADERS = sorted((ROOT / "src/lib/include/sward").glob("*.h"))
COMMENT = r"(?s:/\*.*?\*/)"
FRAME = (r'(?m)^#ifndef (\w+)\n#define \1\n|^#include .*\n|^#ifdef __cplusplus\n.*\n#endif\n'
         r'|^#endif\s*\Z')
STANDING_ALONE = r"(?<![\w`/])(?:sward_\w+(?:\(\))?|SWARD_\w+)(?![\w`])"


class Entry(NamedTuple):
    comment: str
    code: str

    def names(self) -> list[str]:
        bare = re.sub(r"(?s)\{.*?\}(?= \w)", "", re.sub(COMMENT, "", self.code))
        found = re.findall(r"(?m)^#define (\w+)|(\w+)\)?\(|^typedef [^(;]*?(\w+)(?:\[\w+\])*;"
                           r"|\b(SWARD_\w+) =", bare)
        return list(dict.fromkeys(name for name in map("".join, found)
                                  if name.lower().startswith("sward_")))


def entries(text: str) -> Iterator[Entry]:
    comment, code, depth = "", "", 0
    for line in re.findall(rf"(?m)^{COMMENT}\n|^.*\n", re.sub(FRAME, "", text) + "\n"):
        if depth == 0 and (line == "\n" or line.startswith("/*")):
            if comment or code:
                yield Entry(comment, code)
            comment, code = re.sub(r"(?m)^(/\* | \*(?!/) ?)|\s*\*/$", "", line).strip(), ""
        else:
            code += line
            bare = re.sub(r"/\*.*", "", line) if not line.lstrip().startswith("* ") else ""
            depth += bare.count("{") - bare.count("}")


def parts() -> dict[str, str]:
    """The part of the library that defines each public function."""
    listed = re.findall(r"(?m)^([a-z]\w+) +(\S+)", (ROOT / "src/lib/sources.txt").read_text())
    return {name: part for part, path in listed for file in (ROOT / "src/lib").rglob("*.c")
            if file.is_relative_to(ROOT / path)
            for name in re.findall(r"SWARD_PUBLIC\s[^(]*?(\w+)\(", file.read_text())}


def prose(comment: str) -> str:
    """Names become code, and indented lines stay as they are."""
    def mark_up(words: str) -> str:
        pieces = re.split(r"(`.*?`)", " ".join(words.split()))
        pieces[::2] = [re.sub(STANDING_ALONE, r"`\g<0>`", re.sub(r"[*<]", r"\\\g<0>", piece))
                       for piece in pieces[::2]]
        return textwrap.fill("".join(pieces), 100, break_on_hyphens=False, break_long_words=False)
    return "\n\n".join(f"```c\n{textwrap.dedent(piece).rstrip()}\n```" if piece.startswith("    ")
                       else mark_up(piece)
                       for piece in re.split(r"(?m)\n\n|((?:^    .*\n?)+)", comment)
                       if piece and piece.strip())


def section(header: Path, part_of: dict[str, str]) -> Iterator[str]:
    about, *rest = entries(header.read_text())
    yield from (f"## sward/{header.name}", prose(about.comment))
    level = "###"
    for entry in rest:
        if entry.code:
            needs = {part_of.get(name, "core") for name in entry.names()} - {"core"}
            yield from (f"{level} {', '.join(entry.names())}", prose(entry.comment),
                        f"```c\n{entry.code}```")
            yield from (f"Needs [`SWARD_HAS_{part.upper()}`](library.md#optional-parts)."
                        for part in sorted(needs))
        elif "." in entry.comment:
            yield prose(entry.comment)
        else:
            yield f"### {entry.comment}"
            level = "####"


def rewritten() -> str:
    part_of = parts()
    contents = ", ".join(f"[{header.name}](#sward{header.stem}h)" for header in HEADERS)
    return "\n\n".join([
        "# Library reference", "<!-- `make docs` writes this page from the headers. -->",
        "Every public declaration. [The C library](library.md) has the rules that they share.",
        textwrap.fill(contents, 100),
        *(piece for header in HEADERS for piece in section(header, part_of))]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(rewritten())
