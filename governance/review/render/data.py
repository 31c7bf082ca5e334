"""A review as JSON. It holds everything, however long."""

from typing import Any

from governance.review.model import Review
from governance.trace.render.findings import finding_json


def review_json(review: Review) -> dict[str, Any]:
    data: dict[str, Any] = _plain(review)
    return data | {"findings": [finding_json(finding) for finding in review.findings]}


def _plain(value: Any) -> Any:
    """Return a value with each named tuple in it turned into a dict."""
    if hasattr(value, "_asdict"):
        return {key: _plain(item) for key, item in value._asdict().items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value
