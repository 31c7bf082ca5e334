"""Each client: how it is pointed at the mock model, trusted and started, and what its tools are called.

`AGENT_CLIENTS` names a folder in which this folder's package.json was installed. No other copy of a client is ever run.
"""

import json
import os
import platform
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import sandbox
from mock_model import URL

INSTALLED = os.environ.get("AGENT_CLIENTS", "")
_HERE = Path(__file__).parent
_PLATFORM = "linux-arm64" if platform.machine() == "aarch64" else "linux-x64"
_KEY = "a-made-up-key"
PINNED = json.loads((_HERE / "package.json").read_text())["dependencies"]

#: `gov`, with a log of each hook's input and answer. The log explains most failures.
_GOV = """\
#!/bin/sh
[ "$1" = hook ] || exec {python} -P -m governance "$@"
event=$(cat)
answer=$(printf %s "$event" | {python} -P -m governance "$@")
printf '%s\\n  %s\\n  %s\\n' "$*" "$event" "$answer" >> {log}
printf %s "$answer"
"""


def say(text):
    return {"text": text}


def call(tool, **input):
    return {"tool": tool, "input": input}


class RealClient:
    name = ""
    package = ""
    program = ""
    #: The arguments of a conversation that may edit files and run `gov`. docs/how-to/run.md gives the same.
    arguments = ()
    #: Further arguments, which allow `make`, the skills and gov's MCP tools.
    more_tools = ()

    def __init__(self, repo):
        if not INSTALLED:
            pytest.skip("AGENT_CLIENTS is not set: see CONTRIBUTING.md")
        if not sandbox.is_available():
            pytest.skip("no network namespace can be made")
        self.modules = Path(INSTALLED).resolve() / "node_modules"
        manifest = json.loads((self.modules / self.package / "package.json").read_text())
        assert manifest["version"] == PINNED[self.package]
        self.executable = str(self.modules / self.program)
        self.repo = repo
        self.root = str(repo.root)
        self.home = repo.root.parent / f"home-{self.name}"
        self._hook_log = self.home / "hooks.log"
        path = f"{self.home}/bin:{sandbox.SYSTEM_PATH}"
        self.environment = {
            "HOME": str(self.home),
            "TMPDIR": str(self.home / "tmp"),
            "PATH": path,
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "TERM": "dumb",
            "HF_HUB_OFFLINE": "1",
            "DO_NOT_TRACK": "1",
        }
        self.save("tmp/.keep", "")
        self.save(".gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
        # In a login shell the system's profile resets PATH.
        self.save(".bash_profile", f"export PATH={shlex.quote(path)}\n")
        gov = _GOV.format(python=shlex.quote(sys.executable), log=shlex.quote(str(self._hook_log)))
        self.save("bin/gov", gov).chmod(0o755)
        (self.home / "bin/node").symlink_to(shutil.which("node"))
        self.configure()

    def save(self, path, content):
        """Write text, or JSON, in the home folder."""
        file = self.home / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else json.dumps(content))
        return file

    def configure(self):
        raise NotImplementedError

    def trust(self):
        """Do what a user does when the client asks whether to trust the repository and its hooks."""

    def run(self, *command, **options):
        outcome = sandbox.run(command, root=self.root, environment=self.environment, **options)
        # pytest shows these when a test fails.
        print(outcome.output, self._hook_log.read_text() if self._hook_log.exists() else "no hook ran", sep="\n")
        return outcome

    def talk(self, prompt, steps, *flags, **options):
        outcome = self.run(self.executable, *self.arguments, *flags, stdin=prompt, steps=steps, **options)
        assert outcome.code == 0
        return outcome

    def full(self, path):
        return f"{self.root}/{path}"


class Claude(RealClient):
    name = "claude"
    package = "@anthropic-ai/claude-code"
    program = f"{package}-{_PLATFORM}/claude"
    arguments = ("-p", "--output-format", "json", "--permission-mode", "acceptEdits", "--allowedTools", "Bash(gov *)")
    more_tools = ("--allowedTools", "Bash(make *),mcp__gov,Skill")

    def configure(self):
        off = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_AUTOUPDATER", "DISABLE_TELEMETRY")
        self.environment |= dict.fromkeys((*off, "DISABLE_ERROR_REPORTING"), "1")
        self.environment |= {"ANTHROPIC_BASE_URL": URL, "ANTHROPIC_API_KEY": _KEY, "MCP_TIMEOUT": "300000"}

    def read(self, path):
        return call("Read", file_path=self.full(path))

    def edit(self, path, old, new):
        return call("Edit", file_path=self.full(path), old_string=old, new_string=new)

    def write(self, path, text):
        return call("Write", file_path=self.full(path), content=text)

    def shell(self, command):
        return call("Bash", command=command)

    def show(self, id):
        return [call("ToolSearch", query="select:mcp__gov__show"), call("mcp__gov__show", id=id)]

    def open_skill(self, name):
        return [call("Skill", skill=name)]


class Codex(RealClient):
    name = "codex"
    package = "@openai/codex"
    program = f"{package}/bin/codex.js"
    arguments = ("exec", "--json", "--sandbox", "workspace-write", "-")
    _CONFIG = f"""\
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel = {{exporter = "none", metrics_exporter = "none"}}
features = {{plugins = false, apps = false}}
[model_providers.mock]
name = "mock"
base_url = "{URL}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
"""

    def configure(self):
        self.environment["MOCK_KEY"] = _KEY
        self.save(".codex/config.toml", self._CONFIG)

    def trust(self):
        config = f'{self._CONFIG}[projects."{self.root}"]\ntrust_level = "trusted"\n'
        self.save(".codex/config.toml", config)
        for hook in json.loads(self.run(sys.executable, str(_HERE / "codex_hooks.py"), self.executable).output):
            config += f'[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"\n'
        self.save(".codex/config.toml", config)

    def _script(self, tool, argument):
        return {"tool": "exec", "input": f"text(await tools.{tool}({json.dumps(argument)}))"}

    def _patch(self, header, *, old="", new):
        body = [f"-{line}" for line in old.splitlines()]
        body += [f"+{line}" for line in new.splitlines()]
        return self._script("apply_patch", "\n".join(["*** Begin Patch", header, *body, "*** End Patch"]))

    def read(self, path):
        return self.shell(f"cat {path}")

    def edit(self, path, old, new):
        return self._patch(f"*** Update File: {path}\n@@", old=old, new=new)

    def write(self, path, text):
        return self._patch(f"*** Add File: {path}", new=text)

    def shell(self, command):
        return self._script("exec_command", {"cmd": command, "yield_time_ms": 30_000})

    def show(self, id):
        return [self._script("mcp__gov__show", {"id": id})]

    def open_skill(self, name):
        return [self.read(f".agents/skills/{name}/SKILL.md")]


class Gemini(RealClient):
    name = "gemini"
    package = "@google/gemini-cli"
    program = f"{package}/bundle/gemini.js"
    arguments = ("--output-format", "json", "--approval-mode", "auto_edit", "--allowed-tools", "run_shell_command(gov)")
    more_tools = ("--allowed-tools", "run_shell_command(make),mcp_gov_*,activate_skill")

    def configure(self):
        self.environment |= {"GOOGLE_GEMINI_BASE_URL": URL, "GEMINI_API_KEY": _KEY, "GEMINI_TELEMETRY_ENABLED": "false"}
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            # A fixed model keeps the requests that choose one out of the script.
            "model": {"name": "gemini-2.5-pro"},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
        }
        self.save(".gemini/settings.json", settings)

    def trust(self):
        self.save(".gemini/trustedFolders.json", {self.root: "TRUST_FOLDER"})

    def read(self, path):
        return call("read_file", file_path=self.full(path))

    def edit(self, path, old, new):
        return call("replace", file_path=self.full(path), instruction="Edit.", old_string=old, new_string=new)

    def write(self, path, text):
        return call("write_file", file_path=self.full(path), content=text)

    def shell(self, command):
        return call("run_shell_command", command=command)

    def show(self, id):
        return [call("mcp_gov_show", id=id)]

    def open_skill(self, name):
        return [call("activate_skill", name=name)]


class Copilot(RealClient):
    name = "copilot"
    package = "@github/copilot"
    program = f"{package}-{_PLATFORM}/copilot"
    arguments = ("--allow-tool", "write", "--allow-tool", "shell(gov:*)")
    more_tools = ("--allow-tool", "shell(make)", "--allow-tool", "gov")

    def configure(self):
        self.environment |= {
            "COPILOT_PROVIDER_BASE_URL": f"{URL}/v1",
            "COPILOT_PROVIDER_API_KEY": _KEY,
            "COPILOT_MODEL": "gpt-4.1",
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            # It unpacks itself here, once for each of pytest's workers.
            "COPILOT_PKG_CACHE_HOME": str(self.repo.root.parent.parent / "copilot-unpacked"),
        }

    def trust(self):
        self.save(".copilot/config.json", {"trustedFolders": [self.root]})

    def read(self, path):
        return call("view", path=self.full(path))

    def edit(self, path, old, new):
        return call("edit", path=self.full(path), old_str=old, new_str=new)

    def write(self, path, text):
        return call("create", path=self.full(path), file_text=text)

    def shell(self, command):
        return call("bash", command=command, description="Run it.", initial_wait=600)

    def show(self, id):
        return [call("gov-show", id=id)]

    def open_skill(self, name):
        return [call("skill", skill=name)]


class OpenCode(RealClient):
    name = "opencode"
    package = "opencode-ai"
    program = f"opencode-{_PLATFORM}/bin/opencode"
    arguments = ("run", "--format", "json")

    def configure(self):
        off = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
        self.environment |= {f"OPENCODE_DISABLE_{name}": "1" for name in off} | {"npm_config_offline": "true"}
        model = {"name": "m", "limit": {"context": 200_000, "output": 8000}}
        options = {"baseURL": f"{URL}/v1", "apiKey": _KEY}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": model}}
        settings = {"provider": {"mock": provider}, "model": "mock/m", "autoupdate": False, "share": "disabled"}
        self.save(".config/opencode/opencode.json", settings)
        # Its skill tool needs ripgrep, which it would download. Codex's package has one.
        (self.home / "bin/rg").symlink_to(next(self.modules.glob(f"@openai/codex-{_PLATFORM}/**/rg")))

    def read(self, path):
        return call("read", filePath=self.full(path))

    def edit(self, path, old, new):
        return call("edit", filePath=self.full(path), oldString=old, newString=new)

    def write(self, path, text):
        return call("write", filePath=self.full(path), content=text)

    def shell(self, command):
        return call("bash", command=command, description="Run it.")

    def show(self, id):
        return [call("gov_show", id=id)]

    def open_skill(self, name):
        return [call("skill", name=name)]


REAL_CLIENTS = {client.name: client for client in (Claude, Codex, Gemini, Copilot, OpenCode)}
