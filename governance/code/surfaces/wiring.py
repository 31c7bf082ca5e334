"""Runs one framework's rules over one parsed file."""

from collections.abc import Callable, Iterable

from governance.code.surfaces import clap, rails, server_actions, trpc
from governance.code.surfaces.framework import Framework
from governance.code.surfaces.mentions import Mentions
from governance.code.surfaces.model import Registration, Wiring
from governance.code.surfaces.registrations import Registrations
from governance.code.surfaces.routers import Routers
from governance.code.surfaces.sites import Sites
from governance.code.surfaces.source_file import SourceFile

#: For what rules cannot say. A framework names one as its `reader`.
_READERS: dict[str, Callable[[SourceFile, Routers], Iterable[Registration]]] = {
    "rails": rails.read_routes,
    "clap": clap.read_subcommands,
    "trpc": trpc.read_procedures,
    "server-actions": server_actions.read_actions,
}


def run_rules(file: SourceFile, framework: Framework, mentions: Mentions) -> Wiring:
    sites = Sites(file, framework, mentions)
    routers = Routers(file, framework, sites)
    routers.read()
    reader = Registrations(file, framework, sites, routers)
    registrations = list(reader.surfaces())
    support = list(reader.support())
    if mentions.imported:
        routers.read_inheritance()
    if framework.reader:
        registrations += _READERS[framework.reader](file, routers)
    return Wiring(
        framework.name,
        mentions.imported,
        routers=list(routers.routers.values()),
        aliases=list(routers.aliases.items()),
        mounts=list(routers.mounts),
        registrations=registrations,
        support=support,
    )
