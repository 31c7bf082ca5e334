"""The server as a real process, driven by the SDK's own client."""

import asyncio
import json
import os
import subprocess
import sys

import pytest
from shop import CODE, PROJECT

from governance.code.store import WORTH_A_POOL

mcp = pytest.importorskip("mcp")

SECRETS = {"question": "Where are secrets resolved?", "recommend": "In the adapter", "wrong": ["In the settings table"]}
RECORDS = {
    "decisions/money.yaml": "question: How is money rounded?\nrecommendation: To cents\nwrong_pattern: Twice.\n",
    ".gov/lessons/open-it.yaml": "date: 2026-05-04\nmistake: Did not look.\ntext: Open a generated file.\n",
}


def talk(repo, conversation, mode="auto"):
    """Run `conversation(call, client)` against a server that was started outside the repository."""

    async def main():
        arguments = ["-m", "governance", "mcp", "--folder", str(repo.root)]
        server = mcp.StdioServerParameters(
            command=sys.executable, args=arguments, cwd=repo.root.parent, env=dict(os.environ)
        )
        async with mcp.Client(server, mode=mode, read_timeout_seconds=120) as client:

            async def call(tool, /, fails=False, **arguments):
                result = await client.call_tool(tool, arguments)
                (content,) = result.content
                assert result.is_error == fails, content.text
                return content.text

            await conversation(call, client)

    asyncio.run(main())


# @scenario mcp-tools/same-answers
@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_each_tool_answers_as_its_command_does(repo, mode):
    repo.commit(PROJECT | RECORDS).write({"shop/stray.py": "def stray():\n    return 1\n"})
    cases = [
        ("context", {"stories": ["totals"], "step": "test"}, ["context", "--story", "totals", "--step", "test"]),
        ("decide", {"question": "how to round money"}, ["decide", "how to round money"]),
        ("trace", {}, ["trace"]),
        ("trace", {"staged": True}, ["trace", "--staged"]),
        ("review", {}, ["review"]),
        ("why", {"target": "shop/money.py:round_to_cents"}, ["why", "shop/money.py:round_to_cents"]),
        ("show", {"id": "totals"}, ["show", "totals"]),
        ("inventory", {"need": "round money"}, ["inventory", "round money"]),
        ("lessons", {}, ["list", "lessons"]),
    ]
    printed = [repo.gov(*command).out.removesuffix("\n") for _, _, command in cases]
    assert all(printed)

    async def conversation(call, client):
        assert await asyncio.gather(*(call(tool, **arguments) for tool, arguments, _ in cases)) == printed
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools if tool.annotations.read_only_hint} == {tool for tool, _, _ in cases}
        assert [tool.name for tool in tools if not tool.annotations.read_only_hint] == ["record_decision", "add_lesson"]
        for tool in tools:
            assert 50 < len(tool.description) < 2000 and "session" not in tool.input_schema["properties"]

    talk(repo, conversation, mode)


# @scenario mcp-tools/current-files
def test_each_call_sees_what_was_written_before_it(repo):
    async def conversation(call, _):
        assert "[drift]" not in await call("trace")
        repo.write({"shop/basket.py": CODE.replace("# @story totals\n", "")})
        assert "error[drift]: function `total`" in await call("trace")
        repo.write({"shop/basket.py": CODE})
        assert "[drift]" not in await call("trace")

        assert "recorded `secrets`" in await call("record_decision", **SECRETS, id="secrets")
        assert "--supersedes secrets" in await call("record_decision", fails=True, **SECRETS, id="again")
        assert not (repo.root / "decisions/again.yaml").exists()
        assert "deprecated `secrets`" in await call("record_decision", **SECRETS, id="again", supersedes=["secrets"])
        assert "again (active, close match)" in await call("decide", question=SECRETS["question"])

        lesson = {"text": "Round once: at the café's till.", "mistake": "Rounded twice.", "paths": ["shop/**"]}
        assert "recorded lesson" in await call("add_lesson", **lesson)
        assert "recorded repeat 1" in await call("add_lesson", **lesson)
        assert lesson["text"] in await call("context", paths=["shop/money.py"])

    talk(repo.commit(PROJECT), conversation)
    assert repo.findings(command="check") == []


# @scenario mcp-tools/errors
def test_errors_carry_their_remedy_and_answers_are_bounded(repo):
    long = f"question: Why?\nrecommendation: {'because ' * 9000}the end\n"

    async def conversation(call, _):
        assert "help: did you mean `totals`?" in await call("show", fails=True, id="total")
        assert "outside the repository" in await call("why", fails=True, target="../elsewhere.py")
        assert "`question` is empty" in await call("decide", fails=True, question=" ")
        assert "limit" in await call("inventory", fails=True, need="money", limit=0)
        shown = await call("show", id="long")
        assert len(shown) <= 24_000 and "characters are left out" in shown and "the end" in shown
        repo.write({"gov.yaml": "exclude: [\n"})
        assert "gov.yaml:" in await call("trace", fails=True)
        repo.write({"gov.yaml": PROJECT["gov.yaml"]})
        assert "see the total" in await call("show", id="totals")

    talk(repo.commit(PROJECT | {"decisions/long.yaml": long}), conversation)


def test_standard_output_holds_only_the_protocol_while_workers_parse(repo):
    count = 2 * WORTH_A_POOL
    repo.commit(PROJECT | {f"shop/m{n}.py": f"# @story prices\ndef f{n}():\n    return {n}\n" for n in range(count)})
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    requests = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "trace", "arguments": {}}},
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "governance", "mcp"], cwd=repo.root, text=True, **pipes) as server:
        answers = []
        for request in requests:
            print(json.dumps({"jsonrpc": "2.0"} | request), file=server.stdin, flush=True)
            answers += [json.loads(server.stdout.readline())] if "id" in request else []
        assert (*server.communicate(timeout=60), server.returncode) == ("", "", 0)
    assert f"{count + 2} definitions" in answers[1]["result"]["content"][0]["text"]


# @scenario mcp-tools/no-extra
def test_without_the_extra_it_says_how_to_get_it(repo):
    program = "import sys; sys.modules['mcp'] = None; from governance.cli.main import main; main()"
    result = repo.run(sys.executable, "-c", program, "mcp")
    assert (result.code, result.out) == (2, "")
    assert "needs the `mcp` extra" in result.err and "pipx install" in result.err
    assert repo.gov("mcp", "--folder", "nowhere").code == 2
