"""The settings file: TOML whose keys are the command's options."""

from pathlib import Path

import click

from genpuzzle.errors import GenpuzzleError, unknown
from genpuzzle.files import read_text

# A file that is passed around must not be able to overwrite anything.
NOT_IN_A_FILE = {"config", "force", "version", "help"}


def apply_config(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    """Makes the file's values the defaults, so that the command line wins."""
    if path is None or context.resilient_parsing:
        return
    import tomllib

    try:
        table = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GenpuzzleError(f"{path}: {error}", 'write each setting as name = 12 or name = "text"') from None
    options = {
        option.name: option
        for option in context.command.params
        if option.name and option.name not in NOT_IN_A_FILE
    }
    defaults: dict[str, object] = {}
    for key, value in table.items():
        name = key.strip().lower().replace("-", "_")
        if name not in options:
            mistake = unknown("setting", key, options)
            raise GenpuzzleError(f"{path}: {mistake.problem}", mistake.hint)
        if name in defaults:
            raise GenpuzzleError(f"{path} sets {name} twice", "keep one")
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value).strip()
        if isinstance(options[name].type, click.Path):
            text = str(path.parent / text)
        try:
            defaults[name] = options[name].type_cast_value(context, text)
        except click.BadParameter as error:
            raise GenpuzzleError(f"{path}: {key}: {error.message}", "mend that line") from None
    context.default_map = defaults
