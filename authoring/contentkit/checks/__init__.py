"""The checks across files. Each family is a function from a project to diagnostics."""

from dataclasses import replace

from contentkit.checks.art import check_art
from contentkit.checks.assets import check_assets, check_enlarged
from contentkit.checks.ids import check_ids
from contentkit.checks.interactions import check_interactions
from contentkit.checks.keys import check_keys
from contentkit.checks.layout import check_layout
from contentkit.checks.levels import check_levels
from contentkit.checks.markers import check_markers
from contentkit.checks.reachability import check_reachability
from contentkit.checks.screens import check_screens
from contentkit.checks.severity import check_severities, tuned
from contentkit.checks.texts import check_texts
from contentkit.checks.translations import check_translations
from contentkit.diagnostics.record import Diagnostic, in_order
from contentkit.source.project import Project, uncollected

CHECKS = (
    check_ids,
    check_interactions,
    check_reachability,
    check_screens,
    check_levels,
    check_layout,
    check_keys,
    check_texts,
    check_translations,
    check_markers,
    check_assets,
    check_enlarged,
    check_art,
    check_severities,
)


@uncollected()
def validate(project: Project, *, draft: bool = False) -> list[Diagnostic]:
    """Every fault that can be found. For a draft, a missing asset is only a warning."""
    found = [*project.diagnostics, *(each for check in CHECKS for each in check(project))]
    return in_order(
        replace(each, severity="warning") if draft and each.code == "missing-asset" else each
        for each in tuned(project, found)
    )
