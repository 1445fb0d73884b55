"""Small JSON files with a format version: the one way to read them, write them, and set them aside."""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel

from mastermind_hw.errors import BadInput, CheckFailed
from mastermind_hw.storage.atomic_files import make_folder, replace_file, unused_name
from mastermind_hw.text import MEGABYTE

Model = TypeVar("Model", bound=BaseModel)

log = logging.getLogger(__name__)


def refuse_newer(source: Path, found: object, supported: int, advice: str) -> None:
    """A newer release's file is not damaged, so it must never be repaired, set aside or overwritten."""
    if isinstance(found, int) and found > supported:
        fault = f"{source} was written by a newer release, in format {found}"
        raise BadInput(f"{fault}; this one reads format {supported}", advice)


@dataclass(frozen=True)
class Document(Generic[Model]):
    """One kind of JSON file. A file of a newer format, or without read permission, raises BadInput."""

    name: str
    model: type[Model]
    if_lost: str  # a sentence for the user on what follows from losing the file
    mode: int = 0o600
    version: int = 1

    def parse(self, data: bytes, source: Path) -> Model:
        """Raises ValueError if the data is damaged."""
        try:
            fields = json.loads(data)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        version = fields.get("version") if isinstance(fields, dict) else None
        refuse_newer(source, version, self.version, f"Upgrade, or move the file away. {self.if_lost}")
        return self.model.model_validate(fields)

    def read(self, path: Path) -> Model | None:
        """Changes nothing. Returns None if there is no file, and raises CheckFailed if it is damaged."""
        try:
            with path.open("rb") as file:
                return self.parse(file.read(MEGABYTE), path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except PermissionError as error:
            advice = "Check its rights; the service's folder needs sudo."
            raise BadInput(f"{path}: cannot be read: {error.strerror}", advice) from None
        except (OSError, ValueError):
            raise CheckFailed(f"{path} is damaged", self.if_lost) from None

    def load(self, path: Path) -> Model | None:
        """Like `read`, but a damaged file is set aside with a warning, and then counts as missing."""
        try:
            return self.read(path)
        except CheckFailed:
            log.warning("%s is damaged, and is kept as %s. %s", path, set_aside(path), self.if_lost)
            return None

    def write(self, path: Path, fields: Mapping[str, object]) -> None:
        """Raises OSError, and then the former file is still there."""
        make_folder(path.parent)
        replace_file(path, f"{json.dumps(fields, ensure_ascii=False)}\n".encode(), self.mode)


def set_aside(path: Path) -> Path:
    """Renames a damaged file, if the disk allows it. Returns where the file is now."""
    with suppress(OSError):
        return path.rename(unused_name(path, "damaged"))
    return path
