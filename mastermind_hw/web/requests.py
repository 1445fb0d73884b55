"""The requests that a page may send. They are checked before they reach the loop's thread."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from mastermind_hw.board.holes import HOLE_COUNT, ROWS
from mastermind_hw.controller.short_cuts import ShortCut
from mastermind_hw.errors import BadInput, quoted


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)

    id: int | None = None


class WatchRequest(_Request):
    """Start or stop sending this page the sensors' readings."""

    do: Literal["watch"]
    readings: bool


class StartRequest(_Request):
    """Begin a match."""

    do: Literal["start"]
    choices: dict[str, object] = {}


class CalibrateRequest(_Request):
    """Begin a calibration, perhaps of one hole or colour."""

    do: Literal["calibrate"]
    hole: str | None = None
    colour: str | None = None


class ShortCutRequest(_Request):
    """Pause, leave and the like, at once."""

    do: Literal["short-cut"]
    name: Annotated[ShortCut, Field(strict=False)]
    turn: str | None = None


class PreferRequest(_Request):
    """Change preferences; null puts one back to the configuration's value."""

    do: Literal["prefer"]
    changes: dict[str, object]


class PutRequest(_Request):
    """Put pegs into simulated holes, or take them out."""

    do: Literal["put"]
    pegs: Annotated[dict[str, str], Field(max_length=HOLE_COUNT)]
    half: bool = False
    turn: str | None = None


class PushRequest(_Request):
    """Work simulated buttons."""

    do: Literal["down", "up", "press", "press-worn", "hold"]
    buttons: str


class ChooseRequest(_Request):
    """Set the menu to a preset."""

    do: Literal["choose"]
    preset: Annotated[int, Field(ge=1, le=ROWS)]


class ClearRequest(_Request):
    """Take every simulated peg that is within reach."""

    do: Literal["clear"]
    turn: str | None = None


class ActionRequest(_Request):
    """Any other request, such as a fault. The simulator knows these, and checks their arguments."""

    model_config = ConfigDict(extra="allow")

    do: str


HandsRequest = PutRequest | ClearRequest | PushRequest
_Known = StartRequest | CalibrateRequest | ShortCutRequest | PreferRequest | ChooseRequest | HandsRequest
LoopRequest = _Known | ActionRequest
Request = WatchRequest | LoopRequest

_MODELS: dict[str, type[Request]] = {
    do: model for model in get_args(WatchRequest | _Known) for do in get_args(model.__annotations__["do"])
}


class _Numbered(_Request):
    model_config = ConfigDict(extra="ignore")


def parse(text: str | bytes) -> Request:
    try:
        request = ActionRequest.model_validate_json(text)
        return _MODELS[request.do].model_validate_json(text) if request.do in _MODELS else request
    except ValidationError as error:
        raise unreadable(error) from None


def unreadable(error: ValidationError) -> BadInput:
    fault = error.errors()[0]
    where = ".".join(map(str, fault["loc"]))
    why = f"{quoted(where)}: {fault['msg']}" if where else fault["msg"]
    return BadInput("The request cannot be read", f"{why[:300]}.")


def id_of(text: str | bytes) -> int | None:
    """The `id` of a request, even of one that cannot be read, so that its refusal can carry it."""
    try:
        return _Numbered.model_validate_json(text).id
    except ValidationError:
        return None
