"""The firmware of release 3b9efef, from the git history."""

import atexit
import shutil
import subprocess
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import mkdtemp
from unittest import SkipTest
from zipfile import ZipFile

ROOT = Path(__file__).parents[2]


@cache
def old_firmware():
    """Its folder, which lasts until the program ends. Skips the test in a shallow clone or an export."""
    command = ["git", "archive", "--format=zip", "3b9efef", "firmware_bridge"]
    try:
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    except (FileNotFoundError, subprocess.CalledProcessError):
        raise SkipTest("the firmware of 3b9efef needs git and a clone with the whole history") from None
    folder = Path(mkdtemp(prefix="firmware-3b9efef-"))
    atexit.register(shutil.rmtree, folder)
    ZipFile(BytesIO(archive)).extractall(folder)
    return folder / "firmware_bridge"
