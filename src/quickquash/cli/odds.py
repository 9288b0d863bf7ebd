"""The chance of going out, in words."""

from fractions import Fraction

from quickquash import QuickyRules
from quickquash.wording import counted


def odds_sentence(chance: Fraction, rules: QuickyRules) -> str:
    turns = counted(rules.declared_turns, "turn")
    if not chance:
        return f"This hand cannot go out within {turns}, whatever is drawn."
    share = min(max(float(chance), 0.001), 0.999)  # Rounding must not make it look certain.
    figure = "100%" if chance == 1 else f"{share:.1%} ({chance})"
    return (
        f"With best play, the chance of going out within {turns} is {figure}. "
        "An opponent's steal can spoil that."
    )
