"""Will these pegs and this sensor do? Judges labelled readings, for `classify --check`."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, compress

import numpy as np

from mastermind_hw.board.inputs import Floats
from mastermind_hw.readings.console_forecast import console_faults
from mastermind_hw.readings.offline_classifier import (
    LEAST_PLACEMENT_SCATTER,
    OfflineClassifier,
    means_empty,
    usable,
)
from mastermind_hw.readings.training_file import Training
from mastermind_hw.readings.unsure_reasons import reasons_for
from mastermind_hw.sensing.optical.palette import AWKWARD
from mastermind_hw.settings.colours import DEFAULT_COLOURS
from mastermind_hw.text import counted, plain_name

UNSURE = "unsure"
EMPTY_LABEL = "empty"
UNSURE_ONE_IN = 10
OF_A_LABEL_ONE_IN = 3
FEWEST_READINGS = 3  # of each label
_MOST_NAMED = 6

BAR = (
    f"no reading wrong; at most 1 in {UNSURE_ONE_IN} unsure, and 1 in {OF_A_LABEL_ONE_IN} of any label; "
    f"no pair too close; at least {FEWEST_READINGS} new readings of each label; "
    "a console calibrates on them"
)


def label_key(label: str) -> str:
    """The one spelling by which a label is matched with another file's, or with a colour."""
    return EMPTY_LABEL if means_empty(label) else plain_name(label)


def _first_few(names: Sequence[str], joint: str = ", ") -> str:
    more = f"{joint}and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return joint.join(names[:_MOST_NAMED]) + more


class PegTrial:
    """Readings judged against their labels. Those with a blank label are counted and left out."""

    def __init__(
        self, learnt: OfflineClassifier, taught: Training, labels: Sequence[str], counts: Floats
    ) -> None:
        self._learnt, self._unlabelled = learnt, labels.count("")
        trained = {label_key(label): label for label in learnt.labels}
        self._truths = [trained.get(label_key(label), label) for label in labels if label]
        self._counts = counts[np.array([bool(label) for label in labels], dtype=bool)]
        namings = learnt.explain(self._counts)
        self._answers: dict[str, Counter[str]] = {
            label: Counter() for label in (*learnt.labels, *self._truths)
        }
        for truth, naming in zip(self._truths, namings, strict=True):
            self._answers[truth][naming.label or UNSURE] += 1
        self._untrained = [label for label in self._answers if label not in learnt.labels]
        # A colour that was never trained cannot be read rightly, so it says nothing about the rest.
        self._namings = list(compress(namings, (truth in learnt.labels for truth in self._truths)))
        self._unsure = sum(self._answers[label][UNSURE] for label in learnt.labels)
        self._wrong = sum(self._mistakes(label).total() for label in learnt.labels)
        repeated = Counter(map(tuple, self._counts[:, :3].tolist())) & Counter(
            map(tuple, taught.counts[:, :3].tolist())
        )
        self._new = len(self._counts) - repeated.total()
        self._faults, self._gaps = self._find_faults(), self._find_gaps()
        if self.will_do:
            self._faults = self._on_a_console(taught)[:_MOST_NAMED]

    def _on_a_console(self, taught: Training) -> list[str]:
        keys = np.array([label_key(label) for label in taught.labels])
        rows = {label: taught.counts[keys == label] for label in dict.fromkeys(keys.tolist())}
        empty = rows.pop(EMPTY_LABEL, None)
        return console_faults(rows, empty)

    @property
    def will_do(self) -> bool:
        return not (self._faults or self._gaps)

    def _mistakes(self, label: str) -> Counter[str]:
        return Counter({said: n for said, n in self._answers[label].items() if said not in (label, UNSURE)})

    def _find_faults(self) -> list[str]:
        """The evidence against the pegs or the sensor, each item with its remedy."""
        learnt, faults = self._learnt, []
        if self._wrong:
            worst = max(learnt.labels, key=lambda label: self._mistakes(label).total())
            said = self._mistakes(worst).most_common(1)[0][0]
            faults.append(
                f"{counted(self._wrong, 'reading')} wrong, most often {worst} as {said}. If the labels are "
                f"right and the pegs were fully in, change {self._one_of(worst, said)}."
            )
        faults += [
            f"{one} and {other} are too close to tell apart. Change {self._one_of(one, other)}."
            for one, other in learnt.too_close[:_MOST_NAMED]
        ]
        if len(learnt.too_close) > _MOST_NAMED:
            faults.append(
                f"So are {len(learnt.too_close) - _MOST_NAMED} more. Shroud the sensor, and fix it."
            )
        shaky = [
            label
            for label in learnt.labels
            if self._answers[label].total() >= FEWEST_READINGS
            and self._answers[label][UNSURE] * OF_A_LABEL_ONE_IN > self._answers[label].total()
        ]
        if shaky or self._unsure * UNSURE_ONE_IN > len(self._namings):
            above_all = f", above all of {_first_few(shaky)}" if shaky else ""
            reasons = "".join(f"\n  - {reason}" for reason in reasons_for(self._namings))
            faults.append(f"Too many readings are unsure{above_all}:{reasons}")
        return faults

    @staticmethod
    def _one_of(one: str, other: str) -> str:
        pegs = [label for label in (one, other) if not means_empty(label)]
        return f"the {pegs[0]} pegs or the backdrop" if len(pegs) == 1 else "one of the two colours"

    def _find_gaps(self) -> list[str]:
        """What the readings fail to prove, each item with its remedy."""
        labels, gaps = self._learnt.labels, []
        if len(labels) < 2:
            gaps.append("Only one label was trained. Record every colour, and the empty hole.")
        if self._untrained:
            gaps.append(
                f"Never trained: {_first_few(self._untrained)}. Add training rows, or mend the spelling."
            )
        if few := [label for label in labels if self._answers[label].total() < FEWEST_READINGS]:
            gaps.append(f"Fewer than {FEWEST_READINGS} readings of {_first_few(few)}. Record more.")
        elif self._new < FEWEST_READINGS * len(labels) and self._new < len(self._counts) / 2:
            gaps.append(
                "The readings repeat the training rows. Make a second recording, best on another day."
            )
        return gaps

    def _caveats(self) -> list[str]:
        caveats = []
        if self._unlabelled:
            caveats.append(f"Left out for want of a label: {counted(self._unlabelled, 'reading')}.")
        if not any(map(means_empty, self._learnt.labels)):
            caveats.append("No row is labelled empty, so an empty hole or a loose peg may pass as a colour.")
        if not self.will_do:
            return caveats
        if not set(DEFAULT_COLOURS) <= set(map(label_key, self._learnt.labels)):
            caveats.append("To play, list four to eight of these labels as `colours` in your configuration.")
        good, truths = usable(self._counts), np.array(self._truths)
        levels = [self._counts[good & (truths == label), :3].sum(axis=1) for label in self._learnt.labels]
        if np.median([level.std() / level.mean() for level in levels]) < LEAST_PLACEMENT_SCATTER:
            caveats.append("The readings hardly vary, so they may show one placement only. Record several.")
        elif (readings := len(self._namings)) < 300:
            # The rule of three, for 95% confidence.
            caveats.append(f"With {readings} readings, a fault rarer than 1 in {readings // 3} may not show.")
        return caveats

    def _table(self) -> list[str]:
        width = max(map(len, ("label", *self._answers)))
        lines = [f"{'label':<{width}}  readings  right  unsure  read as"]
        for label, answers in self._answers.items():
            wrong = _first_few([f"{said} {n}" for said, n in self._mistakes(label).most_common()])
            note = " (never trained)" if label in self._untrained else ""
            figures = f"{answers.total():>8}  {answers[label]:>5}  {answers[UNSURE]:>6}"
            lines.append(f"{label:<{width}}  {figures}  {(wrong + note).strip()}".rstrip())
        return lines

    def _closest(self) -> list[str]:
        labels, apart = self._learnt.labels, self._learnt.palette.apart
        pairs = sorted((apart[a, b], labels[a], labels[b]) for a, b in combinations(range(len(labels)), 2))
        return [
            f"The closest pair is {one} and {other}, {gap:.1f} standard deviations apart; "
            f"under about {AWKWARD:.0f}, expect unsure readings."
            for gap, one, other in pairs[:1]
        ]

    def report(self, next_step: str) -> str:
        """Ends with the verdict. `next_step` is given only for pegs that will do."""
        judged = len(self._namings)
        if self._faults:
            verdict = "these pegs and this sensor will not do as they are"
        elif self._gaps:
            verdict = "too little evidence to say that these pegs and this sensor will do"
        else:
            verdict = "these pegs and this sensor will do"
        changes = [f"- {change}" for change in self._faults + self._gaps]
        paragraphs = [
            self._table(),
            [
                f"Of {counted(judged, 'reading')} with a trained label, {self._wrong:,} wrong and "
                f"{self._unsure:,} unsure ({self._unsure / max(judged, 1):.1%}).",
                *self._closest(),
                *self._caveats(),
            ],
            ["What to change:", *changes] if changes else [next_step],
            [f"The bar: {BAR}.", f"Verdict: {verdict}."],
        ]
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
