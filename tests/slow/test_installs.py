"""Real installs into clean environments. They need a package index, and conda-forge."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.installing import UV, copy_of_the_source, serving, succeed
from tools.browser import Lab

NBVAL = ("--nbval", "--nbval-current-env", "--nbval-sanitize-with", "tests/nbval.cfg", "notebooks")
UNIT_TESTS = [
    f"tests/{part}" for part in ("algorithms", "app", "live", "plotting", "tables", "workbench")
]


@pytest.fixture
def source(tmp_path):
    return copy_of_the_source(tmp_path / "source")


@pytest.fixture
def python(tmp_path):
    succeed(*UV, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    return tmp_path / "env/bin/python"


@pytest.fixture
def the_course_works(tmp_path, chromium):
    """Open lesson 12 and drag a slider, then open a Markdown page."""

    def check(*command, installed_in, **environment):
        folder = tmp_path / "mes leçons 课程"
        with (
            serving([*command, "lab", folder, "--port=0"], tmp_path, **environment) as server,
            chromium.offline_chromium() as browser,
            Lab(folder, server, browser).open("12_rbf_gamma.ipynb") as notebook,
        ):
            notebook.run_all()
            panel = next(panel for panel in notebook.panels() if panel.sliders)
            before = panel.rest()
            panel.drag_slider(panel.sliders[0], 1)
            after = panel.rest()
            assert after["picture"] != before["picture"] and after["message"] == ""
            assert str(installed_in) in notebook.evaluate("c3.__file__")
            assert str(tmp_path / "env") in notebook.evaluate("np.__file__")
            assert notebook.evaluate("c3.datasets.penguins_file().is_file()") == "True"
            assert notebook.problems == []

            page = browser.new_page()
            page.goto(f"{server['url']}lab/tree/data/README.md?reset&token={server['token']}")
            expect(page.locator(".jp-MarkdownViewer h1")).to_contain_text("Data", timeout=60_000)

    return check


def test_from_a_wheel(source, python, tmp_path, the_course_works):
    succeed(*UV, "build", "--out-dir", tmp_path / "dist", cwd=source)
    shutil.rmtree(source)
    succeed(*UV, "pip", "install", "-p", python, *tmp_path.glob("dist/*.whl"), cwd=tmp_path)
    the_course_works(python.with_name("chapter3"), installed_in=tmp_path / "env")


def test_from_a_git_url(source, python, tmp_path, the_course_works):
    succeed("git", "init", cwd=source)
    succeed("git", "add", ".", cwd=source)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    succeed("git", *author, "commit", "-m", "The course", cwd=source)
    succeed(*UV, "pip", "install", "-p", python, f"git+{source.as_uri()}", cwd=tmp_path)
    shutil.rmtree(source)
    the_course_works(python.with_name("chapter3"), installed_in=tmp_path / "env")


def test_with_conda(source, tmp_path, missing, the_course_works):
    if not shutil.which("micromamba"):
        missing("micromamba was not found on PATH.")
    prefix = tmp_path / "env"
    succeed("micromamba", "create", "-y", "-p", prefix, "-f", "environment.yml", cwd=source)
    python = prefix / "bin/python"
    the_course_works(python, source / "run.py", installed_in=source, CONDA_PREFIX=str(prefix))
    assert not (source / ".venv").exists()
    succeed(python, "-m", "pip", "install", "nbval", "pytest-xdist", cwd=source)
    succeed("micromamba", "run", "-p", prefix, "python", "-m", "pytest", *NBVAL, cwd=source)


def test_the_lowest_versions(source, python, tmp_path, the_course_works):
    install = (*UV, "pip", "install", "-p", python)
    succeed(*install, "--resolution", "lowest-direct", "-r", "pyproject.toml", cwd=source)
    (tmp_path / "lowest.txt").write_text(succeed(*UV, "pip", "freeze", "-p", python, cwd=source))
    succeed(*install, "-c", tmp_path / "lowest.txt", "-e", ".", cwd=source)
    the_course_works(python.with_name("chapter3"), installed_in=source)
    # Only now the test tools: jupytext's own JupyterLab extension fails to load in the oldest Lab.
    succeed(*install, "-c", tmp_path / "lowest.txt", "-e", ".[test]", cwd=source)
    succeed(python, "-m", "pytest", *NBVAL, *UNIT_TESTS, cwd=source)
