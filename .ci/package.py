#!/usr/bin/env python3
"""Packs a built program into an archive for its system: on macOS, as an app bundle with an ad hoc signature.

The site goes where the program looks for it, so that a hosted game can be joined from a browser.

usage: .ci/package.py TARGET BUILD_DIR SITE_DIR OUT_DIR
"""

import plistlib
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def icns(png: bytes) -> bytes:
    """macOS's container, with the one icon of 256 pixels."""
    icon = b"ic08" + struct.pack(">I", 8 + len(png)) + png
    return b"icns" + struct.pack(">I", 8 + len(icon)) + icon


def make_bundle(app: Path, program: Path, site: str, version: str) -> None:
    contents = app / "Contents"
    for folder in ("MacOS", "Resources"):
        (contents / folder).mkdir(parents=True)
    shutil.copy(program, contents / "MacOS")
    shutil.copytree(site, contents / "Resources/site")
    (contents / "Resources/ninefold.icns").write_bytes(icns((ROOT / "assets/sprites/icon.png").read_bytes()))
    info = {
        "CFBundleName": "Ninefold",
        "CFBundleIdentifier": "app.ninefold",
        "CFBundleExecutable": "ninefold",
        "CFBundleIconFile": "ninefold",
        "CFBundlePackageType": "APPL",
        "CFBundleVersion": version,
        "CFBundleShortVersionString": version,
        "NSHighResolutionCapable": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(info))
    # The linker's signature covers only the program. Apple silicon calls the bundle damaged unless the
    # whole of it has one, for which an ad hoc signature is enough.
    subprocess.run(["codesign", "--force", "--sign", "-", app], check=True)
    subprocess.run(["codesign", "--verify", "--strict", app], check=True)


def main(target: str, build: str, site: str, out: str) -> None:
    version = re.findall(r'^version = "(.*)"', (ROOT / "Cargo.toml").read_text(), re.MULTILINE)[0]
    name, is_windows = f"ninefold-{version}-{target}", "windows" in target
    program = Path(build) / ("ninefold.exe" if is_windows else "ninefold")
    if is_windows and re.search(rb"vcruntime\d+\.dll", program.read_bytes(), re.IGNORECASE):
        sys.exit(f"{program} needs the Visual C++ runtime; build it with -C target-feature=+crt-static")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / name
        shutil.copytree(ROOT / "docs", folder / "docs")
        for file in ("README.md", "LICENSE-MIT", "LICENSE-APACHE"):
            shutil.copy(ROOT / file, folder)
        if "apple" in target:
            make_bundle(folder / "Ninefold.app", program, site, version)
        else:
            shutil.copy(program, folder)
            shutil.copytree(site, folder / "site")
        kind = "zip" if is_windows else "gztar"
        print(shutil.make_archive(str(Path(out).resolve() / name), kind, scratch, name))


if __name__ == "__main__":
    main(*sys.argv[1:])
