"""Runs the manual's Strands example with a scripted model, and prints the last message of each request."""

import json
import re
from pathlib import Path

from strands import Agent, tool
from strands.models import Model

page = (Path(__file__).parents[2] / "docs/how-to/own-agents.md").read_text(encoding="utf-8")
example = {"__name__": "example"}
exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], example)
requests = []


class Scripted(Model):
    def __init__(self, *calls):
        self.calls = list(calls)

    async def stream(self, messages, *_, **__):
        requests.append(json.dumps(messages[-1]["content"]))
        yield {"messageStart": {"role": "assistant"}}
        if self.calls:
            name, arguments = self.calls.pop(0)
            yield {"contentBlockStart": {"start": {"toolUse": {"toolUseId": name, "name": name}}}}
            yield {"contentBlockDelta": {"delta": {"toolUse": {"input": json.dumps(arguments)}}}}
            reason = "tool_use"
        else:
            yield {"contentBlockDelta": {"delta": {"text": "Done."}}}
            reason = "end_turn"
        yield {"contentBlockStop": {}}
        yield {"messageStop": {"stopReason": reason}}

    def get_config(self):
        return {}

    update_config = structured_output = None


@tool
def file_read(path: str) -> str:
    """Read a file."""
    return Path(path).read_text()


def converse(prompt, *calls):
    tools = [example["search_decisions"], file_read]
    Agent(model=Scripted(*calls), hooks=[example["Governance"]()], tools=tools, callback_handler=None)(prompt)


converse(
    "Where is the sales tax added? I prefer snake_case in Python.",
    ("file_read", {"path": "src/tax.py"}),
    ("search_decisions", {"question": "Where are prices rounded?"}),
)
converse("Where is the sales tax added in Python?")
print(json.dumps(requests))
