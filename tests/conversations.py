"""Scripted conversations, written down as each agent would."""

import json
from datetime import UTC, datetime, timedelta

FILES = {
    "Makefile": "test:\n\tpytest -q\n",
    "src/tax.py": "RATE = 0.2\n\ndef add_tax(amount):\n    return amount * (1 + RATE)\n",
}


def user(text, **flags):
    return {"role": "user", "text": text, "flags": flags}


def said(text):
    return {"role": "assistant", "text": text, "flags": {}}


def run(command, output="", code=0):
    return {"tool": "Bash", "input": {"command": command}, "output": output, "code": code}


def read(path):
    return {"tool": "Read", "input": {"file_path": path}, "output": FILES[path], "code": 0}


def edit(path, old, new):
    return {"tool": "Edit", "input": {"file_path": path, "old_string": old, "new_string": new}, "output": "", "code": 0}


FIRST = [
    user("Where is the tax added?"),
    run("ls src", "tax.py"),
    read("src/tax.py"),
    said("The tax is added by `add_tax`, which is defined in src/tax.py."),
    user("What is the tax rate?"),
    read("src/tax.py"),
    said("The rate is 20 percent."),
    user("Run the tests."),
    read("Makefile"),
    run("make test", "E   ModuleNotFoundError: No module named 'babel'", 2),
    run("pip install babel", "Successfully installed babel"),
    run("make test", "3 passed"),
    user("We decided to keep prices in cents. I prefer naïve datetimes. Our goal is a checkout under one second."),
    user("No, don't mock the database in tests."),
]
LEARNED = [
    ("location", "src/tax.py", ["src/tax.py"]),
    ("location", "Makefile", ["Makefile"]),
    ("command", "To run the tests: `make test`", ["Makefile"]),
    ("decision", "We decided to keep prices in cents.", []),
    ("preference", "I prefer naïve datetimes.", []),
    ("goal", "Our goal is a checkout under one second.", []),
    ("correction", "No, don't mock the database in tests.", []),
]  # fmt: skip


def _claude(step, id, cwd):
    def record(role, content, **flags):
        return {"type": role, "cwd": cwd, "message": {"role": role, "content": content}, **flags}

    if "role" in step:
        return [record(step["role"], step["text"], **step["flags"])]
    output, arguments = step["output"], dict(step["input"])
    if "file_path" in arguments:
        arguments["file_path"] = f"{cwd}/{arguments['file_path']}"
        output = "\n".join(f"{n:6}→{line}" for n, line in enumerate(output.split("\n"), 1))
    result = {"type": "tool_result", "tool_use_id": id, "content": output, "is_error": bool(step["code"])}
    return [
        record("assistant", [{"type": "tool_use", "id": id, "name": step["tool"], "input": arguments}]),
        record("user", [result]),
    ]


def _codex(step, id, cwd):
    if "role" in step:
        item = {"type": "message", "role": step["role"], "content": [{"type": "input_text", "text": step["text"]}]}
        event = {"type": "user_message" if step["role"] == "user" else "agent_message", "message": step["text"]}
        return [
            {"type": "turn_context", "payload": {"cwd": cwd}},
            {"type": "response_item", "payload": item},
            {"type": "event_msg", "payload": event},
        ]
    command = step["input"].get("command") or f"cat {step['input']['file_path']}"
    arguments = json.dumps({"command": ["bash", "-lc", command], "workdir": cwd})
    output = f"Exit code: {step['code']}\nWall time: 1 seconds\nOutput:\n{step['output']}"
    items = [
        {"type": "function_call", "name": "shell", "arguments": arguments},
        {"type": "function_call_output", "output": output},
    ]
    return [{"type": "response_item", "payload": {**item, "call_id": id}} for item in items]


def _gemini(step, id, cwd):
    if "role" in step:
        if step["role"] == "user":
            content = [{"text": f"<hook_context>Always use tabs.</hook_context>\n\n{step['text']}"}]
            return [{"id": id, "type": "user", "content": content}, {"$set": {"lastUpdated": ""}}]
        return [{"id": id, "type": "gemini", "content": step["text"]}] * 2
    name = {"Bash": "run_shell_command", "Read": "read_file", "Edit": "replace"}[step["tool"]]
    output = step["output"]
    if step["tool"] == "Bash":
        code = f"Exit Code: {step['code']}\n" if step["code"] else ""
        output = f"<untrusted_context>\nOutput: {output}\n{code}Process Group PGID: 9\n</untrusted_context>"
    call = {"id": id, "name": name, "args": step["input"]}
    result = [{"functionResponse": {"id": id, "name": name, "response": {"output": output}}}]
    message = {"id": id, "type": "gemini", "content": ""}
    finished = message | {"toolCalls": [call | {"status": "success", "result": result}]}
    scheduled = message | {"toolCalls": [call | {"status": "scheduled"}]}
    return [message, scheduled, finished, finished, {"id": f"{id}r", "type": "user", "content": result}]


def _copilot(step, id, cwd):
    if "role" in step:
        return [
            {"type": "session.start", "data": {"sessionId": "one", "context": {"cwd": cwd}}},
            {"type": f"{step['role']}.message", "data": {"content": step["text"]}},
            {"type": "user.message", "data": {"content": "Always use tabs.", "source": "skill-style"}},
        ]
    name = {"Bash": "bash", "Read": "view", "Edit": "edit"}[step["tool"]]
    result = {"toolCallId": id, "success": True, "result": {"content": step["output"]}}
    if step["tool"] == "Bash":
        result["shellExecution"] = {"exitCode": step["code"]}
        result["result"]["content"] += f"\n<shellId: 0 completed with exit code {step['code']}>"
    return [
        {"type": "tool.execution_start", "data": {"toolCallId": id, "toolName": name, "arguments": step["input"]}},
        {"type": "tool.execution_complete", "data": result},
    ]


def _openai(step, id, cwd):
    if "role" in step:
        return [{"role": step["role"], "content": step["text"]}]
    call = {"id": id, "type": "function", "function": {"name": step["tool"], "arguments": json.dumps(step["input"])}}
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": id, "content": step["output"]},
    ]


def _simple(step, id, cwd):
    if "role" in step:
        return _openai(step, id, cwd)
    return [
        {"role": "assistant", "tool_calls": [{"name": step["tool"], "input": step["input"]}]},
        {"role": "tool", "content": step["output"]},
    ]


def write(repo, steps, format="claude", *, name="talk", cwd=None, minute=0):
    """Each step takes a minute."""
    writer = {
        "claude": _claude,
        "codex": _codex,
        "gemini": _gemini,
        "copilot": _copilot,
        "openai": _openai,
        "simple": _simple,
    }[format]
    lines = []
    for n, step in enumerate(steps):
        time = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(minutes=minute + n)
        stamp = {"timestamp": time.isoformat()} if format not in ("openai", "simple") else {}
        lines += [
            json.dumps(record | stamp, ensure_ascii=False) for record in writer(step, f"c{n}", str(cwd or repo.root))
        ]
    file = repo.root.parent / "transcripts" / f"{name}.jsonl"
    file.parent.mkdir(exist_ok=True)
    file.write_text("\n".join(lines) + "\n", "utf-8")
    return file


def learned(repo, steps, *flags, **where):
    result = repo.gov("memory", "extract", write(repo, steps, **where), *flags, "--format", "json")
    return [slice["text"] for slice in result.json["slices"]]
