"""Why `classify` left readings unsure, and what to do about it."""

from collections import Counter
from collections.abc import Iterable

from mastermind_hw.readings.offline_classifier import Naming, WhyUnsure

_WORDS = {
    WhyUnsure.UNUSABLE: "with a count missing, negative, saturated or absurd, or with no light. "
    "Check the wires, and lower the gain if it is saturated.",
    WhyUnsure.UNBALANCED: "whose clear count does not fit red, green and blue as it did in training. "
    "Use the same sensor and the same columns for both files.",
    WhyUnsure.UNKNOWN: "unlike everything that was trained: another sensor, gain or light, a loose peg or "
    "another colour. Keep sensor and gain the same, shroud the hole, and train on more placements.",
    WhyUnsure.BETWEEN: "between two labels, most often {pair}. "
    "Push the pegs fully in, or change one of the two.",
    WhyUnsure.ONE_PLACEMENT: "that wider scatter could make another colour, most often {pair}: the training "
    "rows look like one or two placements. Train with the colours in turn, putting each peg in afresh.",
}


def reasons_for(namings: Iterable[Naming]) -> list[str]:
    """A line for each reason, which begins with how many readings it held for; the commonest first."""
    pairs: dict[WhyUnsure, Counter[str]] = {}
    for nearest, rival, why in namings:
        if why:
            pairs.setdefault(why, Counter())[" and ".join(sorted({nearest, rival}))] += 1
    return [
        f"{seen.total():,} {_WORDS[why].format(pair=seen.most_common(1)[0][0])}"
        for why, seen in sorted(pairs.items(), key=lambda item: -item[1].total())
    ]
