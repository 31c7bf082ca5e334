"""Finds the models, scripts and templates that a string names, wherever in the repository they are."""

import re

from governance.code.dialect import Lead
from governance.code.paths import folder_of, join, nearest
from governance.code.world import World


def models(world: World, path: str, name: str) -> list[Lead]:
    """Return the classes that `Model` or `app.Model` could mean. An app's label need not be its folder's name."""
    label, _, model = name.rpartition(".")
    if label and (leads := app_models(world, label, model)):
        return leads
    if not model[:1].isupper():
        return []
    if not label and world.binds(path, model):
        return [(path, (model,))]
    return [(file, (model,)) for file in world.declaring(model) if file.endswith(".py")]


def app_models(world: World, label: str, model: str) -> list[Lead]:
    """Return the model of a Django app. Django ignores the case of its name."""
    leads: list[Lead] = []
    for app in world.folders_named(label):
        files = [file for file in world.under(join(app, "models")) if file.endswith(".py")]
        if world.exists(single := join(app, "models.py")):
            files.append(single)
        for file in files:
            facts = world.whole(file)
            names = {*(definition.unit for definition in facts.definitions), *(item.name for item in facts.imports)}
            classes = sorted(name for name in names if not name.islower())
            leads += [(file, (name,)) for name in classes if name.lower() == model.lower()]
    return leads


def files(world: World, path: str, written: str) -> list[Lead]:
    """Return the file that a path in a string means: the one beside `path`, or else the nearest that ends that way."""
    beside = join(folder_of(path), written.lstrip("/"))
    if world.exists(beside):
        return [(beside, ())]
    ending = "/" + re.sub(r"^[./]*/", "", written)
    matches = [file for file in world.named(ending.rpartition("/")[2]) if f"/{file}".endswith(ending)]
    return [(file, ()) for file in nearest(path, matches)]
