"""Writes the JUnit report that a runner's own results were turned into."""

import re
from xml.etree.ElementTree import Element, tostring

#: A test may print anything, and XML can hold neither colours nor these characters.
_NOT_XML = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def report_of(root: Element) -> bytes:
    """Return the XML of a report, without what its reader would refuse."""
    return _NOT_XML.sub("", tostring(root, encoding="unicode")).encode()
