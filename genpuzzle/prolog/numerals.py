"""Numbers as text, and back."""

import math
import re

from genpuzzle.prolog.limits import current_limits

NUMERAL = (
    r"\s*([-+]?)(?:([0-9]+)|(0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+)|([0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?))"
)
SHORT_DIGITS = 600  # Python's own conversions may refuse more


def parse_number(text: str) -> int | float | None:
    """None if the text is no number, or one out of range."""
    match = re.fullmatch(NUMERAL, text)
    if not match or len(text) > current_limits().max_digits:
        return None
    sign, digits, based, real = match.groups()
    if real:
        value = float(sign + real)
        return value if math.isfinite(value) else None
    if based:
        return int(sign + based, 0)
    if len(digits) < SHORT_DIGITS:
        return int(sign + digits)
    from decimal import Decimal

    return int(Decimal(sign + digits))


def number_text(number: int | float) -> str:
    """As PRISM prints: a float in full if that is short, and otherwise to six digits."""
    if isinstance(number, int):
        if number.bit_length() < 3 * SHORT_DIGITS:
            return str(number)
        from decimal import Decimal

        return str(Decimal(number))
    if not math.isfinite(number):
        return str(number)
    text = f"{number:.15f}".rstrip("0")
    text += "0" if text.endswith(".") else ""
    if len(text) <= 9:
        return text
    mantissa, e, exponent = f"{number:g}".partition("e")
    return (mantissa if "." in mantissa else mantissa + ".0") + e + exponent
