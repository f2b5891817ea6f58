"""One text, as different editors and systems save it."""
import codecs
import re
from typing import Iterator


def declaring(text: str, encoding: str) -> str:
    return re.sub(r'(<\?xml [^>]*encoding=")[^"]*', rf"\g<1>{encoding}", text)


def saved_forms(text: str) -> Iterator[tuple[str, bytes]]:
    """The text has LF line ends and only what Windows-1252 has. It starts with ASCII."""
    windows = text.replace("\n", "\r\n")
    wide = declaring(windows, "UTF-16")
    yield "UTF-8 with a mark", codecs.BOM_UTF8 + windows.encode()
    yield "CR, and none at the end", text.rstrip("\n").replace("\n", "\r").encode()
    yield "UTF-16LE with a mark", codecs.BOM_UTF16_LE + wide.encode("utf-16-le")
    yield "UTF-16BE with a mark, declared as UTF-8", ("\ufeff" + text).encode("utf-16-be")
    yield "UTF-16LE", declaring(text, "UTF-16").encode("utf-16-le")
    yield "UTF-16BE", wide.encode("utf-16-be")
    yield "UTF-32", text.encode("utf-32")
    yield "Windows-1252, declared as Latin-1", declaring(windows, "ISO-8859-1").encode("cp1252")
    yield "Windows-1252, declared as UTF-8", text.encode("cp1252")
