"""A real JupyterHub, with throwaway system accounts, in Chromium."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
from playwright.sync_api import expect

from chapter3lib.live.saving import WIDGET
from tools.browser import PANEL
from tools.hub import (
    OPT_IN,
    allowed,
    log_in,
    open_lesson,
    opened,
    processes_of,
    running_hub,
    throwaway_accounts,
)

pytestmark = pytest.mark.skipif(not allowed(), reason=OPT_IN)
START, LESSON, EDIT = "00_start_here.ipynb", "02_sigmoid_logit.ipynb", "# my own note"


@pytest.fixture
def passwords():
    with throwaway_accounts(3) as passwords:
        yield passwords


@pytest.fixture
def folder():
    """Open to all accounts, so that only the hub's own care protects what it keeps there."""
    with TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


def copy_of(name):
    return Path(f"~{name}/chapter3").expanduser()


def readable(notebook, path):
    return notebook.evaluate(f"__import__('os').access({str(path)!r}, 4)") == "True"


def refused(browser, url, name, password):
    with log_in(browser, url, name, password) as page:
        expect(page.locator(".login_error")).to_contain_text("Invalid", timeout=30_000)
        return page.request.get(f"{url}hub/home").url.startswith(f"{url}hub/login")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.5)


def test_a_class_of_two(browser, passwords, folder):
    first, second, unlisted = passwords
    with running_hub(folder, [first, second]) as url:
        assert refused(browser, url, first, passwords[second])
        assert refused(browser, url, unlisted, passwords[unlisted])
        pages = {name: log_in(browser, url, name, passwords[name]) for name in (first, second)}
        notebooks = {name: open_lesson(page, LESSON) for name, page in pages.items()}
        for name, notebook in notebooks.items():
            notebook.run_all()
            panel = next(notebook.panels())
            before = panel.rest()
            panel.drag_slider(panel.sliders[0], 0.9)
            after = panel.rest()
            assert after["picture"] != before["picture"] and not after["message"]
            pools = "__import__('threadpoolctl').threadpool_info()"
            threads = f"{{p['num_threads'] for p in {pools} if p['user_api'] == 'blas'}}"
            assert notebook.evaluate(threads) == "{1}"
            assert notebook.evaluate("__import__('os').getuid()") == str(
                copy_of(name).stat().st_uid
            )

        for name, other in [(first, second), (second, first)]:
            notebook = notebooks[name]
            assert readable(notebook, copy_of(name) / LESSON)
            secrets = [copy_of(other) / LESSON, copy_of(other).with_name(".ipython")]
            secrets += [
                folder / "state/jupyterhub_cookie_secret",
                folder / "state/jupyterhub.sqlite",
            ]
            for path in secrets:
                assert path.exists() and not readable(notebook, path)
            connection = "__import__('ipykernel.connect').connect.get_connection_info(unpack=True)"
            assert notebook.evaluate(f"{connection}['transport']") == "'ipc'"
            assert notebook.evaluate("__import__('sys').modules['debugpy'] is None") == "True"
            server = min(processes_of(name), key=psutil.Process.create_time)
            assert str(folder / "log") not in [file.path for file in server.open_files()]
            visit = pages[name].request.get
            assert visit(f"{url}user/{name}/lab").status == 200
            assert visit(f"{url}user/{other}/lab").status in (403, 404)
            assert visit(f"{url}user/{other}/files/{LESSON}").status in (403, 404)
            assert visit(f"{url}user/{other}/api/contents/{LESSON}").status == 403

        page = pages[first]
        assert (
            page.evaluate(
                """async () => (await jupyterapp.serviceManager.settings.fetch(
                "@jupyterlab/apputils-extension:notification")).schema.properties.fetchNews.default"""
            )
            == "false"
        )
        page.evaluate(f"text => {PANEL}.model.cells.get(0).sharedModel.setSource(text)", EDIT)
        notebooks[first].command("docmanager:save")
        saved = (copy_of(first) / LESSON).read_text()
        assert EDIT in saved and "chapter3_panel" in saved and WIDGET not in saved
        assert EDIT not in (copy_of(second) / LESSON).read_text()
        for page in pages.values():
            page.goto("about:blank")
    assert not processes_of(first) + processes_of(second)

    (copy_of(first) / START).unlink()
    with running_hub(folder, [first]) as url:
        notebook = open_lesson(log_in(browser, url, first, passwords[first]), LESSON)
        assert notebook.cells()[0]["source"] == EDIT
        # Whoever has left the list is out, with a password or with the cookie of an earlier login.
        assert refused(browser, url, second, passwords[second])
        assert not pages[second].goto(f"{url}hub/spawn").ok
        assert not processes_of(second)
        notebook.page.close()


def test_what_is_idle_is_stopped(browser, passwords, folder):
    name = next(iter(passwords))
    with running_hub(folder, [name], "--idle=0.3") as url:
        page = log_in(browser, url, name, passwords[name])
        kernel = psutil.Process(int(opened(page, START).evaluate("__import__('os').getpid()")))
        wait_until(lambda: not kernel.is_running())  # although its tab is open
        page.close()
        wait_until(lambda: not processes_of(name))
        assert f"Culling server {name}" in (folder / "log").read_text()
        assert (copy_of(name) / START).exists()


def test_an_installation_that_learners_cannot_read(passwords, tmp_path, monkeypatch):
    from pwd import getpwnam

    from chapter3lib.app.hub import checks

    tmp_path.chmod(0o700)
    (tmp_path / "python").symlink_to(checks.sys.executable)
    monkeypatch.setattr(checks.sys, "executable", str(tmp_path / "python"))
    with pytest.raises(ValueError, match="cannot run this installation .* such as /root"):
        checks.can_run_the_course(getpwnam(next(iter(passwords))))


def test_a_course_file_outlasts_a_restart(browser, passwords, folder):
    (folder / "c.toml").write_text('title = "Short"\nlessons = ["00", "14"]')
    first, second, _ = passwords
    for name, options in [(first, [f"--course={folder / 'c.toml'}"]), (second, [])]:
        with running_hub(folder, list(passwords), *options) as url:
            page = log_in(browser, url, name, passwords[name])
            opened(page, START)
            lessons = copy_of(name).glob("[0-9]*.ipynb")
            assert sorted(lesson.name[:2] for lesson in lessons) == ["00", "14"]
            page.close()
