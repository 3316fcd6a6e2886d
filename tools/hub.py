"""A real `chapter3 hub` with throwaway accounts, for the slow tests and the benchmark."""

import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from tools.browser import PANEL, Notebook

OPT_IN = (
    "This makes and removes system accounts named c3throwaway-*. To allow that, run it as root "
    "with CHAPTER3_THROWAWAY_ACCOUNTS=1, in an installation that they can read: see "
    "docs/classroom.md."
)


def allowed() -> bool:
    return os.environ.get("CHAPTER3_THROWAWAY_ACCOUNTS") == "1" and os.geteuid() == 0


@contextmanager
def throwaway_accounts(count: int) -> Iterator[dict[str, str]]:
    """Names and passwords. The homes are open to all, as some systems make them."""
    batch = secrets.token_hex(2)
    passwords = {f"c3throwaway-{batch}-{i}": secrets.token_urlsafe() for i in range(count)}
    with ExitStack() as stack:
        for name, password in passwords.items():
            subprocess.run(["useradd", "-m", "-K", "HOME_MODE=0755", name], check=True)
            stack.callback(subprocess.run, ["userdel", "-rf", name], stderr=subprocess.DEVNULL)
            subprocess.run(["chpasswd"], input=f"{name}:{password}", text=True, check=True)
        yield passwords


@contextmanager
def running_hub(folder: Path, names: list[str], *options: str) -> Iterator[str]:
    """Start the hub as an instructor would, and give its address."""
    (folder / "class.txt").write_text("\n".join(names))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "chapter3lib", "hub", str(folder / "class.txt"), *options]
    command += [f"--port={port}", f"--state={folder / 'state'}"]
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 120
        while "JupyterHub is now running" not in (said := (folder / "log").read_text()):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The hub did not start:\n{said}")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/"
    finally:
        process.terminate()
        process.wait(120)


def log_in(browser: Browser, url: str, name: str, password: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(120_000)
    # What --LabApp.expose_app_in_browser does, without a change to the hub that is on trial.
    page.add_init_script(
        """document.addEventListener("readystatechange", () => {
        const data = document.getElementById("jupyter-config-data");
        if (data) data.text = JSON.stringify({...JSON.parse(data.text), exposeAppInBrowser: true});
    })"""
    )
    page.goto(url)
    page.fill("#username_input", name)
    page.fill("#password_input", password)
    page.click("#login_submit")
    return page


def opened(page: Page, name: str) -> Notebook:
    page.wait_for_function(
        f"""name => window.jupyterapp && {PANEL}?.context?.path === name &&
        {PANEL}.sessionContext.session?.kernel?.connectionStatus === 'connected'""",
        arg=name,
    )
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    return Notebook(page, page.url)


def open_lesson(page: Page, name: str) -> Notebook:
    opened(page, "00_start_here.ipynb")
    page.evaluate("path => void jupyterapp.commands.execute('docmanager:open', {path})", name)
    return opened(page, name)


def processes_of(name: str) -> list[psutil.Process]:
    everyone = psutil.process_iter(["username", "status"])
    return [p for p in everyone if p.info["username"] == name and p.info["status"] != "zombie"]
