"""What is shipped, and one start from the wheel. Nothing here needs a network."""

import socket
import sys
import tarfile
import tomllib
import zipfile

import pytest
import yaml
from packaging.requirements import Requirement

from tests.helpers import ROOT
from tests.installing import ask, copy_of_the_source, serving, succeed

pytestmark = pytest.mark.xdist_group("wheel")

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
JUNK = (
    "notebooks/.ipynb_checkpoints/01_perceptron-checkpoint.ipynb",
    "notebooks/Untitled.ipynb",
    "notebooks/project-Copy1.ipynb",
    "notebooks/problems/Untitled.ipynb",
    "notebooks/src/__pycache__/01.pyc",
    "chapter3lib/__pycache__/cli.pyc",
    "chapter3lib/cli.py~",
    "data/.DS_Store",
    "workspace/01_perceptron.ipynb",
    "handed_in/marks.csv",
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """An sdist from a littered checkout; a wheel from that checkout, and one from the sdist."""
    folder = tmp_path_factory.mktemp("built")
    source = copy_of_the_source(folder / "source")
    for name in (*JUNK, "notebooks/page.md"):
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text("text")
    succeed(sys.executable, "-m", "hatchling", "build", cwd=source)
    succeed("tar", "-xf", next(source.glob("dist/*.tar.gz")), cwd=folder)
    unpacked = next(folder.glob("chapter3-*"))
    succeed(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=unpacked)
    return *source.glob("dist/*.tar.gz"), *source.glob("dist/*.whl"), *unpacked.glob("dist/*.whl")


def test_the_course_is_shipped_and_nothing_else(built):
    sdist, wheel, wheel_from_sdist = built
    with tarfile.open(sdist) as archive:
        assert not {name.partition("/")[2] for name in archive.getnames()} & set(JUNK)
    with zipfile.ZipFile(wheel) as one, zipfile.ZipFile(wheel_from_sdist) as other:
        assert one.namelist() == other.namelist()
        shipped = {name for name in one.namelist() if ".dist-info/" not in name}

    def files(*patterns):
        paths = (path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file())
        return {p.relative_to(ROOT).as_posix() for p in paths if p.suffix != ".pyc"}

    course = files("notebooks/[0-9]*.ipynb", "notebooks/*.md", "data/[!.]*", "images/[!.]*")
    course |= files("notebooks/problems/[0-9]*.ipynb", "notebooks/project*.ipynb")
    course |= files("notebooks/courses/*.toml")
    course = {f"chapter3lib/{name}" for name in (*course, "notebooks/page.md")}
    assert shipped == files("chapter3lib/**/[!.]*") | course


@pytest.mark.thorough
def test_lab_from_the_wheel_on_a_busy_port(built, tmp_path):
    site, folder = tmp_path / "site", tmp_path / "mes leçons 课程"
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile"]
    succeed(*pip, "--target", site, built[1], cwd=tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        command = [site / "bin/chapter3", "lab", folder, f"--port={port}", "--ip=127.0.0.1"]
        with serving(command, tmp_path, PYTHONPATH=str(site)) as server:
            assert server["port"] != port and server["root_dir"] == str(folder)
            assert ask(server, "api/contents/00_start_here.ipynb")["content"]["cells"]
            assert ask(server, "api/contents/problems/01_perceptron_problems.ipynb")["content"]
            assert "Adelie" in ask(server, "api/contents/data/penguins.csv")["content"]
    assert (folder / "page.md").exists()  # only the wheel has it
    assert f"port {port} is already in use" in (tmp_path / "log").read_text()


def test_conda_asks_for_what_pip_asks_for():
    python, *packages, pip, from_pip = yaml.safe_load((ROOT / "environment.yml").read_text())[
        "dependencies"
    ]
    assert python == PROJECT["requires-python"].replace(">=", "python=")
    *others, ours = from_pip["pip"]
    names = [name.replace("-base", "") for name in packages + others]
    everywhere = [line for line in PROJECT["dependencies"] if ";" not in line]
    assert sorted(names) == sorted(everywhere) and (pip, ours) == ("pip", "-e .")


@pytest.mark.parametrize("system", ["darwin", "linux", "win32"])
@pytest.mark.parametrize("processor", ["AMD64", "ARM64", "aarch64", "arm64", "x86_64"])
def test_every_requirement_has_a_pin_that_it_allows(system, processor):
    def that_apply(lines):
        machine = {"sys_platform": system, "platform_machine": processor}
        return [r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(machine)]

    lines = (ROOT / "constraints.txt").read_text().splitlines()[1:]
    pins = {pin.name: next(iter(pin.specifier)).version for pin in that_apply(lines)}
    extras = sum(PROJECT["optional-dependencies"].values(), [])
    for wanted in that_apply(PROJECT["dependencies"] + extras):
        assert wanted.name == "chapter3" or pins[wanted.name.lower()] in wanted.specifier, wanted


@pytest.mark.thorough
def test_the_wheel_finds_the_exports_libraries(built, tmp_path, node):
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile"]
    succeed(*pip, "--target", tmp_path, built[1], cwd=tmp_path)
    code = "import chapter3lib.app.export.packages as p; p.numpy_wheel(); print(p.project_root())"
    assert succeed(sys.executable, "-c", code, cwd=tmp_path).startswith(str(tmp_path))
