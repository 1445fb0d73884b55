"""Builds the guest's disk: Debian with systemd, and the wheel installed as the manual says."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
PACKAGES = "systemd,systemd-sysv,udev,dbus,libpam-systemd,polkitd,python3,pipx,linux-image-cloud-amd64"

STARTER = """\
[Unit]
After=multi-user.target
[Service]
Type=exec
ExecStart=/opt/pipx/venvs/mastermind-hw/bin/python -u /root/checks.py
StandardOutput=tty
TTYPath=/dev/ttyS1
"""


def run(*command, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def debian_source():
    """This machine's own mirror and release."""
    targets = run("apt-get", "indextargets", "--format", "$(REPO_URI) $(CODENAME)", "Label: Debian")
    sources = [line.split() for line in targets.splitlines() if "-" not in line.split()[1]]
    if not sources:
        sys.exit("apt knows no Debian mirror here. Run this on Debian, after `apt-get update`.")
    return sources[0]


def base_system(work):
    """Slow, so it is kept for the next run."""
    base = work / "base"
    if not base.exists():
        mirror, release = debian_source()
        draft = work / "base.new"
        shutil.rmtree(draft, ignore_errors=True)
        run("debootstrap", "--variant=minbase", f"--include={PACKAGES}", release, draft, mirror)
        draft.rename(base)
    return base


def build(work):
    """Returns the disk, the kernel and its initial RAM disk."""
    root, disk = work / "root", work / "disk.img"
    shutil.rmtree(root, ignore_errors=True)
    run("cp", "-a", base_system(work), root)
    install_wheel(root)
    shutil.copy(Path(__file__).with_name("checks.py"), root / "root")
    (root / "etc/fstab").write_text("/dev/vda / ext4 defaults 0 0\n")
    (root / "etc/systemd/system/checks.service").write_text(STARTER)
    run("systemctl", f"--root={root}", "add-wants", "multi-user.target", "checks.service")
    disk.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-d", root, disk, "1500M")
    return disk, max((root / "boot").glob("vmlinuz-*")), max((root / "boot").glob("initrd.img-*"))


def install_wheel(root):
    pip, wheels = (sys.executable, "-m", "pip"), root / "wheels"
    python = run("chroot", root, "python3", "-c", "import platform; print(platform.python_version())").strip()
    run(*pip, "wheel", "--no-deps", "-w", wheels, REPOSITORY)
    (wheel,) = wheels.glob("mastermind_hw-*.whl")
    constraints = shutil.copy(REPOSITORY / "constraints.txt", wheels)
    wanted = ("--constraint", constraints, wheel, "pip", "setuptools", "wheel")
    run(*pip, "download", "--only-binary=:all:", f"--python-version={python}", "-d", wheels, *wanted)
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "/wheels", "HOME": "/root", "PATH": os.defpath}
    places = {"PIPX_HOME": "/opt/pipx", "PIPX_BIN_DIR": "/usr/local/bin"}
    install = ("pipx", "install", "--pip-args=-c /wheels/constraints.txt", f"/wheels/{wheel.name}")
    run(shutil.which("chroot"), root, *install, env=offline | places)
