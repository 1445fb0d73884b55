"""Pegs that read as somebody's real readings, for `--pegs`."""

from collections.abc import Sequence
from hashlib import sha256

import numpy as np

from mastermind_hw.board.inputs import Floats
from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.readings.peg_trial import EMPTY_LABEL, label_key
from mastermind_hw.readings.training_file import Training


class RecordedPegs:
    """Each label's rows, as shares of white: of the brightest label's median, channel by channel.

    Raises BadInput unless each of `colours` is a label.
    """

    def __init__(self, training: Training, colours: Sequence[str]) -> None:
        self.path = training.path
        keys = [label_key(label) for label in training.labels]
        counts = {label: training.counts[np.equal(keys, label)] for label in dict.fromkeys(keys)}
        self._require(colours, list(counts))
        medians = {label: np.median(rows, axis=0) for label, rows in counts.items()}
        brightest = max(medians, key=lambda label: medians[label][:3].sum())
        if not medians[brightest].all():
            raise BadInput(
                f"{self.path}: the brightest label, {quoted(brightest)}, reads 0 in one channel, "
                "so it cannot stand for white",
                "Add rows of a white peg.",
            )
        self.rows: dict[str, Floats] = {label: rows / medians[brightest] for label, rows in counts.items()}
        # Tells whether a calibration was made with these pegs, whatever their file is called by now.
        self.digest = sha256(
            repr(sorted((label, rows.tolist()) for label, rows in self.rows.items())).encode()
        ).hexdigest()
        self.empty: Floats | None = self.rows.pop(EMPTY_LABEL, None)

    def _require(self, colours: Sequence[str], labels: Sequence[str]) -> None:
        if missing := [colour for colour in colours if colour not in labels]:
            raise BadInput(
                f"{self.path} has no usable row for {', '.join(missing)}",
                f"Its labels are {', '.join(map(quoted, labels))}. Record what is missing, or list four to "
                "eight of your pegs' labels as `colours` in a configuration, and name that with --config.",
            )
