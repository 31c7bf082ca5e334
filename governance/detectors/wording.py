"""What a detector's findings say."""

from governance.detectors.model import Detector, Hit
from governance.findings import Finding, finding
from governance.records.model import Decision, Rule
from governance.util.words import one_line

BACKTRACKING_HELP = "remove repeats that nest or overlap, such as `(a|aa)+` and `.*.*`"
_MAX_CODE_LENGTH = 70


class FindingText:
    """The findings of one record's hits."""

    def __init__(self, record: Decision | Rule) -> None:
        self._id = record.full_id
        self._advisory = isinstance(record, Rule) and record.strength != "rule"
        if isinstance(record, Rule):
            self._code = "rule-violation"
            self._verdict = f"goes against the {record.strength} `{self._id}`: {one_line(record.text('text'))}"
            lines = [("why", record.text("why"))]
        else:
            self._code = "wrong-pattern"
            refused = record.status == "rejected"
            verb = "refused" if refused else "ruled out"
            self._verdict = f"is what decision `{self._id}` {verb}: {one_line(record.text('question'))}"
            lines = [("refused proposal", record.text("recommendation"))] if refused else []
            for wrong in record.wrong_patterns:
                lines += [("wrong", wrong.approach), ("why", wrong.why_wrong)]
            lines.append(("why", record.text("reason")) if refused else ("instead", record.text("recommendation")))
        way_out = f"see {record.path}; for a real exception, comment `@allow {record.id} REASON` above it"
        self._help = "\n".join([*(f"{label}: {one_line(text)}" for label, text in lines if text), way_out])

    def of(self, path: str, hit: Hit, prose: bool) -> Finding:
        if hit.mention:
            where = ", in a comment,"
        elif prose:
            where = ", in a document,"
        else:
            where = ""
        message = f"`{short(hit.text)}`{where} {self._verdict}"
        place = (path, hit.line, hit.column)
        doubtful = self._advisory or hit.mention or prose
        # Told apart from code, so that a baselined mention is not taken for the code that it mentions.
        detail = f"comment: {hit.text}" if hit.mention else hit.text
        return finding(self._code, place, self._id, message, self._help, doubtful=doubtful, detail=detail)


def dead(detector: Detector, field: str | None, cause: str, help: str, *, doubtful: bool = False) -> Finding:
    id = detector.record.full_id
    message = f"a detector of `{id}` {cause}"
    return finding("dead-detector", detector.place(field), id, message, help, doubtful=doubtful, detail=detector.key)


def short(code: str) -> str:
    line = one_line(code)
    return line if len(line) <= _MAX_CODE_LENGTH else f"{line[: _MAX_CODE_LENGTH - 1]}…"
