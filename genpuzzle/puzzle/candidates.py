"""Running a game's rules once, and reading what they return."""

from pathlib import Path
from typing import Any

import msgspec

from genpuzzle.errors import GenpuzzleError
from genpuzzle.prolog import Term
from genpuzzle.puzzle.game import AnyGame, Unfair
from genpuzzle.puzzle.rulebook import Trace, load_rules
from genpuzzle.puzzle.settings import Settings

SHAPE_REMEDY = "give each field once, as name = Value, and wrap bases and letters in text(...)"
CODE_REMEDY = "in library/genetic_code.pl, list each of the 64 codons once, and let no start codon be a stop"


class Candidates:
    """The endless series of puzzles, fair or not, that the rules draw from one seed."""

    def __init__(self, game: AnyGame, settings: Settings, seed: int, trace: Trace | None) -> None:
        self.game = game
        self.rule_file = f"games/{settings.game}.pl"
        self.engine = load_rules(
            Path(settings.rules) if settings.rules else None, settings.strategy, settings.game, trace
        )
        self.engine.restart(seed)

    def draw(self, plan: Any) -> tuple[Any, Any]:
        """A sheet and its answer. Raises `Unfair` if the rules give this attempt up."""
        self.engine.settings = msgspec.structs.asdict(plan)
        solution = self.engine.first("attempt(Outcome)")
        if solution is None:
            raise Unfair(f"puzzle/2 in {self.rule_file} fails")
        name, parts = solution["Outcome"]
        if name == "unmet":
            raise Unfair(*map(str, parts))
        if name == "refused":
            raise GenpuzzleError(*map(str, parts))
        sheet, answer = parts
        return self._read("Sheet", sheet, self.game.sheet_type), self._read(
            "Answer", answer, self.game.answer_type
        )

    def _read(self, argument: str, value: object, shape: type) -> Any:
        try:
            return msgspec.convert(_from_rules(value), shape)
        except (msgspec.ValidationError, RecursionError) as error:
            problem = (
                str(error).replace("`$", f"`{argument}").replace("Object ", "").replace("`array`", "a list")
            )
            raise GenpuzzleError(
                f"puzzle/2 in {self.rule_file} returned a malformed {argument}: {problem}",
                CODE_REMEDY if problem.endswith((".code`", ".code.table`")) else SHAPE_REMEDY,
            ) from None


def _from_rules(value: object, place: str = "$") -> object:
    """`[name = Value, ...]` is a record, and `text(Letters)` an upper-case string."""
    if isinstance(value, list):
        if value and all(isinstance(field, Term) and field.name == "=" for field in value):
            return _record(value, place)
        return [_from_rules(element, place) for element in value]
    if isinstance(value, Term) and value.name == "text":
        letters = value.args[0]
        return ("".join(map(str, letters)) if isinstance(letters, list) else str(letters)).upper()
    return value == "true" if value in ("true", "false") else value


def _record(fields: list[Term], place: str) -> dict[str, object]:
    record: dict[str, object] = {}
    for field in fields:
        name = str(_from_rules(field.args[0]))
        if name in record:
            raise msgspec.ValidationError(f"{name} is given twice - at `{place}`")
        record[name] = _from_rules(field.args[-1], f"{place}.{name}")
    return record
