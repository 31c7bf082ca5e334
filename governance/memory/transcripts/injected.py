"""Tells what the user typed from what the client put in the user's turn."""

import re

from governance.memory.transcripts.events import Prompt, TranscriptEvent
from governance.memory.transcripts.tools import texts_in

_WHOLLY_INJECTED = re.compile(
    r"#* ?(?:AGENTS|CLAUDE|GEMINI)\.md\b|Contents of \S+\.md|Caveat: The messages below|\[Request interrupted"
    r"|This session is being continued|Another language model started|Base directory for this skill"
    r"|\w+(?::\w+)? hook (?:feedback|success|additional context|blocking error)|Tool (?:result|output)|Observation:"
    r"|\W*(?:Summary of (?:the )?(?:previous |earlier )?conversation|Conversation summary)"
    r"|`gov trace` finds \S+ errors? that the project did not have",
    re.IGNORECASE,
)
# Clients wrap what they add in tags of their own, and the set keeps growing. One that is never closed runs to the end.
_TAGGED = re.compile(
    r"(?:^[ \t]*<([A-Za-z][\w-]*)|<([a-z]+[_-][\w-]+|INSTRUCTIONS))(?: [^<>\n]{0,300})?>.*?(?:</(?:\1|\2)>|\Z)",
    re.DOTALL | re.MULTILINE,
)
_BRIEFING = re.compile(r"^# (?:Project briefing|AGENTS\.md).*", re.DOTALL | re.MULTILINE)
_OWN_TAG = re.compile(r"</?user_(?:query|message)>")
#: How Claude Code records a custom slash command. Its built-in ones, such as /clear, start with the name instead.
_SLASH_COMMAND = re.compile(
    r"\A<command-message>.*?<command-name>(.*?)</command-name>(?:\s*<command-args>(.*?)</command-args>)?", re.DOTALL
)


def typed_by_user(text: str) -> str:
    text = text.replace("\r\n", "\n").rpartition("## My request for Codex:")[2]
    text = _SLASH_COMMAND.sub(r"\1 \2", text)
    text = _TAGGED.sub("\n", _OWN_TAG.sub("", text))
    text = _BRIEFING.sub("", text).strip()
    return "" if _WHOLLY_INJECTED.match(text) else text


def prompt_in(content: object) -> list[TranscriptEvent]:
    """Return the prompt in the content of a user's turn, or nothing if the user typed none of it."""
    text = "\n\n".join(filter(None, map(typed_by_user, texts_in(content))))
    return [Prompt(text)] if text else []
