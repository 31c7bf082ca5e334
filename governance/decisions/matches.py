"""Decisions as the public API returns them."""

from typing import NamedTuple

from governance.decisions.asking import ask
from governance.session.search_engine import open_engine
from governance.session.state import Session


class DecisionMatch(NamedTuple):
    id: str
    question: str
    recommendation: str
    #: From 0 to 1.
    score: float
    #: Whether it appears to answer the same question.
    close: bool


def matching_decisions(session: Session, question: str, limit: int) -> list[DecisionMatch]:
    """Return the decisions of the current folder's workspace and the root that match, the best first."""
    state = session.work_tree()
    search = ask(open_engine(state), state.records, session.workspace(state.records), question, limit)
    return [
        DecisionMatch(
            id=result.decision.full_id,
            question=result.decision.text("question"),
            recommendation=result.decision.text("recommendation"),
            score=result.score,
            close=result.close,
        )
        for result in search.results
    ]
