"""The result of `gov review`, as plain data for the page's scripts."""

import re
from difflib import SequenceMatcher

from governance.page.findings import findings_data
from governance.page.records import Data
from governance.records.records import Records
from governance.review.model import Review
from governance.review.render.data import review_json


def review_data(review: Review, records: Records) -> Data:
    """Return the review's JSON, with each reworded field cut at its differences."""
    data = review_json(review)
    for record in data["records"]:
        for field in record["fields"]:
            field["before"], field["after"] = _differences(field["before"], field["after"])
    return data | {"findings": findings_data(review.findings, records)}


def _differences(before: str, after: str) -> tuple[list[str], list[str]]:
    """Return each text in parts, which alternate between words that both texts have and words of its own."""
    old, new = re.findall(r"\w+|\W", before), re.findall(r"\w+|\W", after)
    old_parts: list[str] = []
    new_parts: list[str] = []
    old_end = new_end = 0
    shared = ""
    for old_start, new_start, size in SequenceMatcher(None, old, new).get_matching_blocks():
        following = "".join(old[old_start : old_start + size])
        # A space between two changed words is part of the change.
        if following.isspace():
            continue
        old_parts += [shared, "".join(old[old_end:old_start])]
        new_parts += [shared, "".join(new[new_end:new_start])]
        shared, old_end, new_end = following, old_start + size, new_start + size
    return old_parts if before else [], new_parts if after else []
