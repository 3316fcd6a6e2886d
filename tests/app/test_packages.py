"""The exports' downloads are pinned and verified. Here a local stand-in does the fetching."""

import json
import re

import pytest

from chapter3lib.app.export import packages
from tests.helpers import ROOT

installed = packages.installed.__wrapped__


@pytest.fixture
def offered(tmp_path, monkeypatch):
    """The files that a fetch brings. The pins are made from them as they are at first."""
    files = {"node_modules/one/package.json": "{}", "numpy/numpy.whl": "wheel"}

    def fetch(folder, pins):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)

    fetch(good := tmp_path / "good", None)
    places = {"one": good / "node_modules/one", "numpy": good / "numpy"}
    sums = {name: packages.checksum(place) for name, place in places.items()}
    pins = {"dependencies": {"one": "1.0.0"}, "wheel": {}, "sha256": sums}
    (tmp_path / "package.json").write_text(json.dumps(pins))
    monkeypatch.setattr(packages, "project_root", lambda: tmp_path)
    monkeypatch.setattr(packages, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(packages, "_fetch", fetch)
    return files


def test_a_good_copy_is_kept_and_a_damaged_one_is_fetched_again(offered):
    wheel = installed() / "numpy/numpy.whl"
    wheel.write_text("damaged")
    assert installed() == wheel.parents[1] and wheel.read_text() == "wheel"
    offered.clear()  # as with no network
    assert installed() == wheel.parents[1]


@pytest.mark.parametrize(
    ("file", "package"),
    [
        ("numpy/numpy.whl", "numpy"),
        ("node_modules/one/more.js", "one"),
        ("node_modules/@not/pinned/package.json", "@not/pinned"),
    ],
)
def test_a_download_that_differs_is_refused(offered, tmp_path, file, package):
    offered[file] = "other"
    with pytest.raises(ValueError, match=f"checksum in package.json: {package} has"):
        installed()
    assert not list((tmp_path / "cache").iterdir())


def test_without_node_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(packages, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ValueError, match="needs Node.js 20 or newer.*apt install npm"):
        installed()


def test_every_package_has_an_exact_version_and_a_checksum():
    pins = json.loads((ROOT / "package.json").read_bytes())
    assert all(re.fullmatch(r"\d+\.\d+\.\d+", each) for each in pins["dependencies"].values())
    assert pins["sha256"].keys() == {*pins["dependencies"], "numpy"}
