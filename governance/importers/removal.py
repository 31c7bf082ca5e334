"""Takes imported lines out of a file. Every other byte stays."""

from collections.abc import Iterable

from governance.errors import Refused
from governance.importers.model import SourceText
from governance.util.encoding import decode


def without(source: SourceText, content: bytes | None, spans: Iterable[range]) -> bytes:
    text = decode(content or b"")
    if text.clean != source.text:
        raise Refused(f"{source.name} changed while it was being imported", "try again; nothing was imported")
    if text.encode(text.raw) != content:
        raise Refused(f"{source.name} mixes encodings", "save it as UTF-8; nothing was imported")
    gone = {number for span in spans for number in span}
    return text.encode("".join(line for number, line in enumerate(text.lines()) if number not in gone))
