"""The shield's two end points, found by nudging, and its switch."""

from mastermind_hw.backends.checks import Check, fault, good, skipped
from mastermind_hw.board.frame import Shield
from mastermind_hw.doctor.guided.dialogue import About, Dialogue, Outcome, Prompt
from mastermind_hw.errors import BadInput
from mastermind_hw.settings.peripherals import ShieldSettings

NUDGE_US = 50
KEYS = {Shield.CLOSED: "closed_us", Shield.OPEN: "open_us"}


def try_shield(dialogue: Dialogue) -> Outcome:
    probe, outcome = dialogue.probe, Outcome()
    if not probe.settings.shield.fitted:
        return _without_a_servo(dialogue)
    lifted = {}
    dialogue.builder.tell("The shield will move. Keep your fingers clear of its hinge.")
    for end, key in KEYS.items():
        configured = getattr(probe.settings.shield, key)
        pulse = _find_end_pulse(end, dialogue)
        lifted[end] = probe.inputs.shield_lifted
        if pulse is None:
            advice = (
                "Usually the servo lacks its 5 V or the common ground, or its horn has slipped. "
                f"Check those, and that its signal is on GPIO {probe.settings.shield.pin}."
            )
            probe.drive_shield(Shield.CLOSED)
            return Outcome([fault("shield", f"does not get {end}", advice)])
        if pulse == configured:
            outcome.checks.append(good(f"shield {end}", f"at {pulse} microseconds"))
        else:
            advice = f"Servos and their horns differ. Set [shield] {key} = {pulse}."
            mismatch = fault(f"shield {end}", f"at {pulse} microseconds, not {configured}", advice)
            outcome.propose(mismatch, {("shield", key): pulse})
    probe.drive_shield(Shield.CLOSED)
    if (pin := probe.settings.shield.switch_pin) is not None:
        outcome.checks.append(_switch(pin, lifted[Shield.CLOSED], lifted[Shield.OPEN]))
    return outcome


def _without_a_servo(dialogue: Dialogue) -> Outcome:
    if (pin := dialogue.probe.settings.shield.switch_pin) is None:
        return Outcome([skipped("shield", "no servo is fitted")])
    lifted = {}
    for end, verb in ((Shield.OPEN, "Lift"), (Shield.CLOSED, "Close")):
        dialogue.ask(Prompt(About.SHIELD_BY_HAND, f"{verb} the shield by hand, then press Enter.", end), str)
        dialogue.probe.wait(0.2)
        lifted[end] = dialogue.probe.inputs.shield_lifted
    return Outcome([_switch(pin, lifted[Shield.CLOSED], lifted[Shield.OPEN])])


def _find_end_pulse(end: Shield, dialogue: Dialogue) -> int | None:
    probe, key = dialogue.probe, KEYS[end]

    def understand(line: str) -> ShieldSettings | None:
        shield = probe.settings.shield
        outwards = NUDGE_US if (shield.open_us > shield.closed_us) == (end is Shield.OPEN) else -NUDGE_US
        steps = {"yes": 0, "more": outwards, "less": -outwards}
        step = next((step for word, step in steps.items() if line and word.startswith(line)), None)
        if line in ("n", "no"):
            return None
        try:
            pulse = int(line) if step is None else getattr(shield, key) + step
            return ShieldSettings.model_validate(shield.model_dump() | {key: pulse})
        except ValueError:
            raise BadInput(
                "Type yes, more, less or no", "A pulse is from 500 to 2500, and 200 from the other end."
            ) from None

    while True:
        probe.drive_shield(end)
        pulse: int = getattr(probe.settings.shield, key)
        question = (
            f"At {pulse} microseconds: is the shield fully {end}, with no strain on the servo?\n"
            f"[yes / more: further {end} / less / a pulse / no: it cannot]"
        )
        trial = dialogue.ask(Prompt(About.SHIELD, question, end), understand)
        if trial is None or trial == probe.settings.shield:
            return pulse if trial else None
        probe.open(probe.settings.model_copy(update={"shield": trial}))


def _switch(pin: int, when_closed: bool, when_open: bool) -> Check:
    if when_open and not when_closed:
        return good("shield switch", "follows the shield")
    found = "works the other way round" if when_closed != when_open else "does not follow the shield"
    advice = (
        f"Usually it is out of reach, or normally closed. It must ground GPIO {pin} with the shield down."
    )
    return fault("shield switch", found, advice)
