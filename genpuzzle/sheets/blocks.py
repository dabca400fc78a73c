"""What flows down a page. The engines break the lines; these heights decide where pages break."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from msgspec import Struct

from genpuzzle.sheets.drawing import BLACK, POINT, Colour, Drawing, text_width

GAP = 2.6  # between blocks
GUTTER = 6.0  # between columns
ITEM_GAP = 1.2
ITEM_INDENT = 6.0
HEADING_SPACE = 2.0  # above a heading, beside the gap
LEADING = 1.25
TEXT_SIZE = 11.0


class Paragraph(Struct):
    kind: ClassVar[str] = "paragraph"
    text: str
    size: float = TEXT_SIZE
    colour: Colour = BLACK


class Heading(Struct):
    kind: ClassVar[str] = "heading"
    text: str
    colour: Colour
    size: float = 13.0


class Items(Struct):
    kind: ClassVar[str] = "items"
    texts: Sequence[str]
    numbered: bool = False
    size: float = TEXT_SIZE


class Columns(Struct):
    """Stacks of blocks side by side, each with its width."""

    kind: ClassVar[str] = "columns"
    columns: Sequence[tuple[float, Sequence["Block"]]]


Block = Paragraph | Heading | Items | Columns | Drawing


def height(block: Block, width: float) -> float:
    match block:
        case Drawing():
            return block.height
        case Paragraph():
            return _text_height(block.text, block.size, width)
        case Heading():
            return HEADING_SPACE + _text_height(block.text, block.size, width / 1.08)
        case Items():
            return sum(_text_height(text, block.size, width - ITEM_INDENT) + ITEM_GAP for text in block.texts)
        case Columns():
            return max(stack_height(blocks, share) for share, blocks in block.columns)


def stack_height(blocks: Iterable[Block], width: float) -> float:
    return sum(height(block, width) + GAP for block in blocks) - GAP


def break_into_pages(blocks: Iterable[Block], width: float, room: float) -> Iterator[list[Block]]:
    """A heading stays with the block after it."""
    page: list[Block] = []
    used = 0.0
    for block in blocks:
        needed = height(block, width)
        if page and used + needed > room:
            carried = [page.pop()] if isinstance(page[-1], Heading) else []
            if page:
                yield page
            page, used = carried, stack_height(carried, width) + GAP
        page.append(block)
        used += needed + GAP
    if page:
        yield page


def _text_height(text: str, size: float, width: float) -> float:
    ragged_edge = 3 * size * POINT
    return math.ceil(text_width(text, size) / (width - ragged_edge)) * size * POINT * LEADING
