import asyncio
import socket
from contextlib import suppress

import pytest

from mastermind_hw.web import clients, limits
from tests.web.consoles import PATIENCE, twin_in
from tests.web.visitors import Deaf, close_code, eventually, get, next_of, port_of, visiting


@pytest.fixture
def twin(tmp_path):
    with twin_in(tmp_path) as running:
        yield running


def connection_to(twin):
    return socket.create_connection(("127.0.0.1", port_of(twin)), timeout=PATIENCE)


def test_an_allowance_refills_at_its_rate_and_no_further():
    now = [0.0]
    allowance = limits.TokenBucket(10, 3, lambda: now[0])
    for now[0], granted in ((0, 3), (0.25, 2), (100, 3)):
        assert sum(allowance.spend() for _ in range(9)) == granted


def test_size_rate_and_number_of_clients_are_bounded(twin, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)

    async def visit():
        async with visiting(twin) as connect:
            wordy, hasty, pinging, *others = [await connect() for _ in range(limits.MOST_CLIENTS)]
            assert await close_code(await connect()) == 1013
            await wordy.send_str(" " * (limits.LONGEST_MESSAGE + 1))
            for _ in range(limits.MESSAGES_AT_ONCE + 1):
                await hasty.send_json({"do": "watch", "readings": False})
                await pinging.ping()
            assert [await close_code(each) for each in (wordy, hasty, pinging)] == [1009, 1008, 1008]
            await others[0].send_str("nonsense")
            assert "cannot be read" in (await next_of(others[0], "answer"))["error"]
            await others[0].send_json({"do": "start", "id": 7})
            assert (await next_of(others[0], "answer", id=7))["error"] is None
            await next_of(await connect(), "state", phase="code")

    asyncio.run(visit())


def test_too_many_requests_are_turned_away(twin, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 2)
    assert [get(twin, "/api/state").status for _ in range(3)] == [200, 200, 429]


def test_connections_are_bounded(twin, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 2)
    with connection_to(twin), connection_to(twin), pytest.raises(ConnectionError):
        get(twin, "/")


def test_a_connection_that_says_nothing_loses_its_place(twin, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 1)
    with monkeypatch.context() as hasty:
        hasty.setattr(limits, "SILENT_AFTER", 0.05)
        with connection_to(twin) as idle:
            assert idle.recv(1) == b""
    assert get(twin, "/").status == 200


@pytest.mark.parametrize("how", ["hangs up", "falls silent"])
def test_the_buttons_of_a_client_that_vanishes_are_released(twin, monkeypatch, how):
    if how == "falls silent":
        monkeypatch.setattr(limits, "PING_EVERY", 0.1)
    edges = []
    twin.console.world.on_button = lambda edge: edges.append((edge.button, edge.down))
    with Deaf(twin, do="down", buttons="red") as client:
        eventually(lambda: edges)
        if how == "hangs up":
            client.close()
        eventually(lambda: edges == [("red", True), ("red", False)])


def test_an_answer_follows_the_state_that_shows_what_was_done(twin):
    async def visit():
        async with visiting(twin) as connect:
            client = await connect()
            for number, colour in enumerate(["red", "blue", "-"] * 5):
                await client.send_json({"do": "put", "pegs": {"1.1": colour}, "id": number})
                while (message := await client.receive_json())["type"] != "answer":
                    latest = message
                assert latest["pegs"][0][0] == colour

    asyncio.run(visit())


def test_a_stalled_client_holds_nobody_up_and_is_dropped(twin, monkeypatch):
    monkeypatch.setattr(limits, "STALLED_AFTER", 0.1)
    monkeypatch.setattr(clients, "_READINGS_EVERY", 0)

    async def visit():
        """The deaf one keeps talking, so only what it leaves unread can get it dropped."""
        async with visiting(twin) as connect:
            lively = await connect()
            with Deaf(twin) as deaf, suppress(ConnectionError):
                for turn in range(10_000):
                    deaf.say(do="watch", readings=True)
                    await lively.send_json({"do": "light", "level": 2 + turn % 2})
                    while (await next_of(lively, "state"))["simulator"]["light"] != 2 + turn % 2:
                        pass
                    await asyncio.sleep(0.025)
                pytest.fail("the stalled client was kept")
            await lively.send_json({"do": "start"})
            await next_of(lively, "state", phase="code")

    asyncio.run(visit())
