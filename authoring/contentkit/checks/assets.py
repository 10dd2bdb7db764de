"""Each asset exists under exactly its name, can be read, is used, and is large enough."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from contentkit.checks.inspection import all_assets, inspect_assets
from contentkit.checks.model import sound_model
from contentkit.checks.severity import severities
from contentkit.diagnostics.phrases import MOST_GUESSES, closest, listed
from contentkit.diagnostics.record import Diagnostic, Location, Related, fault, has_errors
from contentkit.media.inspection import Facts
from contentkit.media.reading import BadAssetError
from contentkit.media.settings import project_rules
from contentkit.source.assets import Asset
from contentkit.source.files import asset_type, entries, is_foreign
from contentkit.source.project import Project
from contentkit_runtime.geometry import Size, scale_size
from contentkit_runtime.uses import image_uses

# Less than this is rounding, which nobody sees.
_LEAST_BLUR = 1.02


def check_assets(project: Project) -> Iterator[Diagnostic]:
    every = project.once(all_assets)
    on_disk = entries(project.root, project.root, is_foreign)
    files = [each.name for each in on_disk if asset_type(each.name)]
    used = {name for each in every for name in (each.found.name, *each.found.rivals)}
    missing: dict[tuple[str, ...], list[Asset]] = {}
    present: dict[tuple[str, str], list[Asset]] = {}
    for asset in every:
        if asset.found.path:
            present.setdefault((asset.type, asset.found.name), []).append(asset)
    for uses in _by_use([each for each in every if each.found.trouble]):
        missing.setdefault((str(uses[0].found.trouble), *_names(uses)), []).append(uses[0])
    for number, ((trouble, *names), assets) in enumerate(missing.items()):
        wanted = trouble in ("missing-asset", "outside-project") and number < MOST_GUESSES
        guess = _guess(assets[0], files) if wanted else None
        if guess:
            stem = posixpath.splitext(guess)[0]
            used |= {name for name in files if posixpath.splitext(name)[0] == stem}
        if trouble == "asset-case":
            yield from (
                _at_uses([each], trouble, *_not_found(each, names, None)) for each in assets
            )
        else:
            yield _at_uses(assets, trouble, *_not_found(assets[0], names, guess))

    verdicts = project.once(inspect_assets)
    for key, assets in present.items():
        if isinstance(verdict := verdicts[key], BadAssetError):
            yield bad_asset(assets, verdict)
        else:
            used.update(verdict.links)

    # A broken SVG, or a definition that is broken or not read, may be what uses the rest.
    broken = any(isinstance(each, BadAssetError) for each in verdicts.values())
    ignored = severities(project).get("ignored-file") != "off" and any(
        each.code == "ignored-file" and each.location.file not in project.readings
        for each in project.diagnostics
    )
    if not broken and not ignored and not has_errors(project.diagnostics):
        for name in (name for name in files if name not in used):
            help = "Use it, or move it out of the project or into a hidden folder."
            yield fault("unused-asset", Location(name), f"Nothing uses {name}", help)


def check_enlarged(project: Project) -> Iterator[Diagnostic]:
    """Raster art has at least as many pixels as it covers in game space."""
    if not (model := project.once(sound_model)):
        return
    verdicts, first = project.once(inspect_assets), {}
    for asset in reversed(project.assets):
        first[asset.found.name] = asset
    tokens = {each.found.name for each in project.assets if each.token}
    rules = project_rules(project)
    largest: dict[str, tuple[float, Size]] = {}
    for use in image_uses(model.game, tokens):
        verdict = verdicts.get(("image", use.image))
        if isinstance(verdict, Facts) and not use.image.lower().endswith(".svg"):
            drawn = use.scale(verdict.size), verdict.size
            largest[use.image] = max(drawn, largest.get(use.image, drawn))
    for name, (factor, size) in largest.items():
        # Pixel art and nine-slices are meant to be stretched, and a stated scale is deliberate.
        art = rules.settings_for(name) if factor > _LEAST_BLUR else None
        if art and not (art.resize == "nearest" or art.nine_slice or art.scale):
            has, drawn_at, sharp = (_pixels(size, each) for each in (1, factor, 2 * factor))
            message = f"{name} is {has}, but is drawn at {drawn_at}, so it will look blurred"
            help = f"Export it at {sharp}, which also serves the 2x pack, or draw it smaller."
            yield _at_uses([first[name]], "upscaled-art", message, help)


def _pixels(size: Size, factor: float) -> str:
    return "{} x {}".format(*scale_size(size, factor))


def bad_asset(uses: list[Asset], error: BadAssetError) -> Diagnostic:
    return _at_uses(uses, error.code, f"{uses[0].found.name} {error.problem}", error.help)


def _by_use(assets: list[Asset]) -> list[list[Asset]]:
    """The two halves of a pair that share a trouble are one fault."""
    groups: dict[object, list[Asset]] = {}
    for asset in assets:
        key = (asset.use.site if asset.use else asset.found.name, asset.found.trouble)
        groups.setdefault(key, []).append(asset)
    return list(groups.values())


def _names(assets: list[Asset]) -> list[str]:
    return [each.found.name for each in assets]


def _guess(asset: Asset, files: list[str]) -> str | None:
    name = asset.found.name
    alike = [each for each in files if asset_type(each) == asset.type]
    folder, base = posixpath.split(name)
    moved = [each for each in alike if posixpath.basename(each) == base]
    beside = {posixpath.basename(each): each for each in alike if posixpath.dirname(each) == folder}
    stems = {posixpath.splitext(each)[0]: path for each, path in beside.items()}
    slip = closest(base if asset.token else posixpath.splitext(base)[0], stems, 0.8)
    return moved[0] if moved else stems[slip] if slip else None


def _not_found(asset: Asset, names: list[str], guess: str | None) -> tuple[str, str]:
    """The message and the help for a path that does not lead to exactly its file."""
    found, written = asset.found, asset.use.written if asset.use else asset.found.name
    if found.trouble == "outside-project":
        meant = f"Did you mean {guess}? Paths start at the folder of game.yaml."
        help = meant if guess and guess != found.name else "Copy the file into the project."
        return f"{written} leads out of the project", help
    if not written.strip():
        return "This path is empty", "Name a file, or leave the key out."
    if found.trouble == "ambiguous-asset":
        message = f"{asset.token or written} could mean {listed(found.rivals)}"
        return message, "Rename or remove all but one of these files."
    if found.trouble == "asset-case":
        help = "Use the same capitals as the file, or it will not be found on every system."
        return f"{written} is spelt {listed(names, 'and')} on disk", help
    if asset.token:
        message = f"There is no image named {asset.token} in {posixpath.dirname(found.name) or '.'}"
        guess = guess and posixpath.splitext(posixpath.basename(guess))[0]
    else:
        message = f"{listed(names, 'and')} {'does' if len(names) == 1 else 'do'} not exist"
    if asset.use and asset.use.pair and found.name != posixpath.normpath(written.lstrip("/")):
        if guess and posixpath.splitext(guess)[0] == posixpath.splitext(found.name)[0]:
            return (
                message,
                f"A path with no extension names a pair. Add the file, or write {guess}.",
            )
        guess = guess and posixpath.splitext(guess)[0]
    draft = "Add the file or correct the path. `content build --draft` uses a stand-in meanwhile."
    return message, f"Did you mean {guess}?" if guess else draft


def _at_uses(assets: list[Asset], code: str, message: str, help: str) -> Diagnostic:
    """One diagnostic for a file, at its first use, however many definitions name it."""
    places = [each.use.site.location for each in assets if each.use]
    first, *others = list(dict.fromkeys(places)) or [Location(assets[0].found.name)]
    return fault(code, first, message, help, *(Related("it is also used at", at) for at in others))
