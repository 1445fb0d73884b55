"""Fuzzes the decoder, and what reads its frames at both ends, with atheris for ten minutes."""

import argparse
import contextlib
import os
import resource
import sys
import tempfile
import time
from importlib.util import find_spec

GROWTH_ALLOWED_MB = 30  # the fuzzer's own corpus counts too


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    seconds = 5 if parser.parse_args().short else 600
    if not find_spec("atheris"):
        raise SystemExit("atheris is not installed: pip install atheris")
    import atheris

    # Imported first, and so not instrumented: atheris never frees the result of comparing two arrays.

    with atheris.instrument_imports(include=["firmware_bridge", "mastermind_hw"]):
        from firmware_bridge import protocol
        from mastermind_hw.backends.bridge.exchange import Exchange
    from mastermind_hw.settings.schema import Settings

    decoder, exchange = protocol.Decoder(), Exchange(Settings())
    began, first_peak, tried, most_held = time.monotonic(), peak_mb(), 0, 0

    def try_one(data):
        nonlocal first_peak, tried, most_held
        size = 1 + (data[0] if data else 0) * 16
        stream = data + data[-1:] * (size * 2 if size > 2000 else 0)  # now and then, a line without end
        for start in range(0, len(stream), size):
            decoder.feed(stream[start : start + size])
            most_held = max(most_held, len(decoder.held or b""))
        assert most_held <= protocol.LONGEST_LINE
        # No fuzzer guesses a CRC, so the same bytes also go inside a sound frame, which must come through.
        body = data[: protocol.LONGEST_BODY]
        assert decoder.feed(protocol.frame(protocol.REPORT, body)) == [(protocol.REPORT, body)]
        with contextlib.suppress(ValueError):
            protocol.State.unpack(body)
        exchange.begin()
        exchange.state_frame(0.0)
        exchange.handle_report(body, 0.0)
        exchange.take(0.0)
        exchange.take(0.0)
        tried += 1
        if tried <= 100:
            first_peak = peak_mb()  # libFuzzer makes its own tables as it starts
        if time.monotonic() - began > seconds:
            grown = peak_mb() - first_peak
            print(f"{tried:,} inputs in {seconds} s without a failure (target: 600 s)")
            print(
                f"most held: {most_held} bytes (limit {protocol.LONGEST_LINE}); memory grew by {grown:.0f} MB"
            )
            sys.stdout.flush()
            os._exit(int(grown > GROWTH_ALLOWED_MB))  # libFuzzer takes any other way out for a crash

    options = [
        "-max_len=9000",
        "-len_control=20",
        "-verbosity=0",
        f"-artifact_prefix={tempfile.gettempdir()}/",
    ]
    atheris.Setup([sys.argv[0], "-seed=1", *options], try_one)
    atheris.Fuzz()


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    main()
