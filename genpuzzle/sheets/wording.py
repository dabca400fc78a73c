"""The sheets' wording, from the gettext catalogues `wording/LANGUAGE/DOMAIN.po`."""

import re
from functools import lru_cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from genpuzzle.cache import cached
from genpuzzle.errors import GenpuzzleError, unknown
from genpuzzle.files import read_text

BOLD = "\x01"  # begins and ends bold type; a catalogue writes it as **
FALLBACK_LANGUAGE = "en"


def languages(folders: list[Path]) -> set[str]:
    return {path.parent.name for folder in folders for path in folder.glob("wording/*/*.po")}


class Wording:
    """A message's ID is `DOMAIN.NAME`. A user's catalogue need only hold the messages that it changes."""

    def __init__(self, folders: list[Path], language: str) -> None:
        if language not in (known := languages(folders)):
            raise unknown("language", language, known)
        self._folders = [
            folder / "wording" / name for name in (language, FALLBACK_LANGUAGE) for folder in folders
        ]
        self._catalogues: dict[tuple[Path, str], GNUTranslations | None] = {}

    def __call__(self, message: str, /, **values: object) -> str:
        """The message with each {name} filled in. A value named `n` chooses among plural forms."""

        def fill(field: re.Match[str]) -> str:
            if field[1] not in values:
                fields = ", ".join(f"{{{name}}}" for name in values) or "no fields"
                raise GenpuzzleError(
                    f'the wording of "{message}" asks for {field[0]}', f"it may use {fields}"
                )
            return str(values[field[1]])

        return re.sub(r"\{(\w+)\}", fill, self.pattern(message, values.get("n")))

    def pattern(self, message: str, count: object = None) -> str:
        """The message with its fields still open."""
        domain = message.partition(".")[0]
        for folder in self._folders:
            if (folder, domain) not in self._catalogues:
                path = folder / f"{domain}.po"
                self._catalogues[folder, domain] = (
                    _catalogue(path, read_text(path)) if path.is_file() else None
                )
            if catalogue := self._catalogues[folder, domain]:
                text = catalogue.ngettext(message, message, count) if isinstance(count, int) else message
                if (text := catalogue.gettext(message) if text == message else text) != message:
                    return text.replace("**", BOLD)
        raise GenpuzzleError(f'no catalogue has the message "{message}"', f"add it to wording/en/{domain}.po")

    def lines(self, message: str, /, **values: object) -> list[str]:
        """A message that is a list, one item a line."""
        return self(message, **values).splitlines()


@lru_cache(maxsize=64)
def _catalogue(path: Path, source: str) -> GNUTranslations:
    def compile_catalogue() -> bytes:
        import polib

        return polib.pofile(source + "\n", encoding="utf-8").to_binary()

    try:
        return GNUTranslations(BytesIO(cached(f"catalogue {source}", compile_catalogue)))
    except (OSError, ValueError, LookupError) as error:
        raise GenpuzzleError(
            f"{path} is not a gettext catalogue: {error}", "compare it with the original"
        ) from None
