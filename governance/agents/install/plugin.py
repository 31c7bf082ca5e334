"""gov's plugin, for an agent whose hooks are a program."""

from governance.agents.install import shipped
from governance.agents.install.clients import Client
from governance.agents.install.plan import InstallPlan


def install(plan: InstallPlan, client: Client) -> None:
    shipped.install(plan, client.file, _source(client))


def uninstall(plan: InstallPlan, client: Client) -> None:
    shipped.uninstall(plan, client.file, _source(client))


def condition_of(plan: InstallPlan, client: Client) -> shipped.Condition:
    return shipped.condition_of(plan, client.file, _source(client))


def _source(client: Client) -> str:
    return (shipped.SOURCES / "plugins" / f"{client.name}.js").read_text(encoding="utf-8")
