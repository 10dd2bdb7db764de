"""Art can be baked as its settings ask, so that what passes here will build."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from contentkit.cache import Cache
from contentkit.checks.model import sound_model
from contentkit.diagnostics.record import Diagnostic, has_errors
from contentkit.media.orders import order_faults
from contentkit.media.plan import plan_art
from contentkit.media.reading import BadAssetError
from contentkit.media.settings import project_rules
from contentkit.source.compiling import compile_project
from contentkit.source.project import Project
from contentkit_runtime.model.game import read_game


def check_art(project: Project) -> Iterator[Diagnostic]:
    rules = project_rules(project)
    if has_errors(project.diagnostics) or not (project.assets or rules.data):
        return
    model = project.once(sound_model)
    game = model.game if model else read_game(*compile_project(project))
    try:
        plan = list(plan_art(project, game, Cache.open()))
    except BadAssetError:
        return  # check_assets reports it.
    first_uses = {each.found.name: each.use for each in reversed(project.assets) if each.use}
    for order, facts in plan:
        for fault in order_faults(order, facts, rules.scales):
            use = first_uses.get(order.found.name)
            yield replace(fault, location=use.site.location) if use else fault
    orders = [order for order, _ in plan]
    yield from rules.unmatched(
        {each.found.name for each in orders}, {each.group for each in orders}
    )
