"""Jinja, in its sandbox, over the built-in templates and a user's."""

import traceback
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, Template, TemplateNotFound, TemplateSyntaxError
from jinja2 import __version__ as jinja_version
from jinja2.sandbox import SandboxedEnvironment

from genpuzzle.cache import cached
from genpuzzle.errors import GenpuzzleError
from genpuzzle.files import read_text
from genpuzzle.sheets import markup

# Braces and # belong to LaTeX and Typst.
_PRINT_SYNTAX = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}
_FILTERS: dict[str, Callable[..., object]] = {
    "latex": markup.latex_text,
    "typst": markup.typst_text,
    "quoted": markup.typst_string,
    "pdf_path": markup.pdf_path,
    "svg_path": markup.svg_path,
    "rgb": markup.rgb,
    "utf16": markup.utf16,
}


def render_template(folders: list[Path], name: str, **context: object) -> str:
    """`name` is a path such as `latex/document.tex`, looked for in each folder in turn."""
    try:
        return _environment(tuple(folders), name.startswith("html/")).get_template(name).render(context)
    except TemplateSyntaxError as error:
        raise GenpuzzleError(
            f"{error.filename}:{error.lineno}: {error.message}", "mend the template"
        ) from None
    except GenpuzzleError:
        raise
    except Exception as error:  # a user's template can raise anything
        frames = [
            frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.endswith(".py")
        ]
        place = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else name
        raise GenpuzzleError(f"{place}: {type(error).__name__}: {error}", "mend the template") from None


@lru_cache(maxsize=8)
def _environment(folders: tuple[Path, ...], html: bool) -> Environment:
    syntax: dict[str, Any] = {"autoescape": True} if html else {**_PRINT_SYNTAX, "finalize": _rounded}
    environment = SandboxedEnvironment(
        loader=_Loader(folders), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **syntax
    )
    environment.filters.update(_FILTERS)
    return environment


def _rounded(value: object) -> object:
    return f"{value:.2f}" if isinstance(value, float) else value


class _Loader(BaseLoader):
    """Reads templates as all users' files are read, and caches their compiled code."""

    def __init__(self, folders: tuple[Path, ...]) -> None:
        self.folders = folders

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        for folder in self.folders:
            path = folder / template
            if path.is_file() and path.resolve().is_relative_to(folder.resolve()):
                source = read_text(path)
                return source, str(path), lambda: path.is_file() and read_text(path) == source  # noqa: B023
        raise TemplateNotFound(template)

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        source, path, unchanged = self.get_source(environment, name)
        key = f"template {jinja_version} {environment.autoescape} {path} {source}"
        code = cached(key, lambda: environment.compile(source, name, path))
        return environment.template_class.from_code(environment, code, globals or {}, unchanged)
