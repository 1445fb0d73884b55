"""What pytest finds wherever this package is installed: two fixtures, and scenario files as tests.

Every test run loads this, so the simulator is imported only once a fixture or a scenario needs it.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from mastermind_hw.testing import Hands

# So that a broken promise shows its values, as in a test file.
pytest.register_assert_rewrite("mastermind_hw.testing.contract", "mastermind_hw.testing.model_contract")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("mastermind", "Mastermind scenarios (test_*.scenario)")
    group.addoption(
        "--mastermind-backend",
        action="append",
        metavar="NAME",
        help="Run each scenario on this backend: sim, pi, bridge or another. May be repeated. Default: sim.",
    )
    group.addoption(
        "--mastermind-config", metavar="FILE", help="The console's configuration for scenarios and fixtures."
    )
    parser.addini("mastermind_backend", "The backends on which each scenario runs.", type="args")
    parser.addini(
        "mastermind_config",
        "The console's configuration for all tests, from this file's folder.",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # As with Python files, one that is named on the command line needs no prefix.
    if file_path.suffix == ".scenario" and (
        file_path.name.startswith("test_") or parent.session.isinitpath(file_path)
    ):
        from mastermind_hw.testing.scenario_items import ScenarioFile

        return ScenarioFile.from_parent(parent, path=file_path)
    return None


@pytest.fixture
def make_console(pytestconfig: pytest.Config) -> Iterator[Callable[..., "Hands"]]:
    """Makes simulated Mastermind consoles: make_console(config=None, backend="sim", seed=0).

    `config` is a configuration's path or its text. Without one, `mastermind_config` applies.
    """
    from mastermind_hw.testing import Hands
    from mastermind_hw.testing.scenario_items import configured_console

    with ExitStack() as consoles:

        def make(config: Any = None, *arguments: Any, **named: Any) -> Hands:
            if config is None:
                config = configured_console(pytestconfig)
            return consoles.enter_context(Hands.at_console(config, *arguments, **named))

        yield make


@pytest.fixture
def console(make_console: Callable[..., "Hands"]) -> "Hands":
    """Hands at a simulated Mastermind console: that of `mastermind_config`, or else the default one."""
    return make_console()
