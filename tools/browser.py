"""Drive the course in real JupyterLab in Chromium: for tests, benchmarks and screenshots."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from chapter3lib._files import shipped
from chapter3lib.app.lab import workspace

from .relay import Relay, relay_to
from .server import server_info

HOW_TO_GET = (
    "Chromium was not found: install it (apt install chromium), or set CHROMIUM to its path."
)
PANEL = "window.jupyterapp.shell.currentWidget"


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", ""), "chromium", "google-chrome", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def offline_chromium() -> Iterator[Browser]:
    """It can reach only this machine. A process can have one of these at a time."""
    rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=[rules]) as browser,
    ):
        yield browser


@dataclass
class Lab:
    """A running `chapter3 lab`, and a browser that can reach nothing else."""

    folder: Path
    server: dict[str, Any]
    browser: Browser

    @contextmanager
    def slowly(self) -> Iterator[tuple["Lab", Relay]]:
        """The same server, through a relay whose delay can be set."""
        with relay_to(self.server["port"]) as relay:
            url = f"http://127.0.0.1:{relay.port}/"
            yield replace(self, server=self.server | {"url": url}), relay

    @contextmanager
    def open(
        self, name: str, *, dark: bool = False, scale: float = 1, touch: bool = False
    ) -> Iterator["Notebook"]:
        scheme: Any = "dark" if dark else "light"
        with self.browser.new_context(
            viewport={"width": 1280, "height": 720},
            color_scheme=scheme,
            device_scale_factor=scale,
            has_touch=touch,
        ) as context:
            context.set_default_timeout(60_000)
            notebook = Notebook(context.new_page(), self.server["url"])
            page = notebook.page
            page.goto(f"{self.server['url']}lab/tree/{name}?reset&token={self.server['token']}")
            page.wait_for_function(
                "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
                "?.connectionStatus === 'connected'"
            )
            page.wait_for_selector("#jupyterlab-splash", state="detached")
            try:
                yield notebook
            finally:
                # A test may fail while the network is cut, and then no answer comes.
                patience = "new Promise(done => setTimeout(done, 20000))"
                page.evaluate(f"Promise.race([{PANEL}.sessionContext.shutdown(), {patience}])")


@contextmanager
def running_lab(*, plain: bool = False) -> Iterator[Lab]:
    """Start the course as a learner would, with settings of its own; or a `plain` JupyterLab."""
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        places += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
        themes = home / "JUPYTERLAB_SETTINGS_DIR/@jupyterlab/apputils-extension"
        themes.mkdir(parents=True)
        (themes / "themes.jupyterlab-settings").write_text('{"adaptive-theme": true}')
        command = [sys.executable, "-m", "chapter3lib", "lab", str(home / "course"), "--port=0"]
        if plain:
            workspace.update(home / "course", shipped("notebooks"))
            command[2:4] = ["jupyterlab"]
        command += ["--no-browser", "--allow-root", "--LabApp.expose_app_in_browser=True"]
        environment = os.environ | {name: str(home / name) for name in places}
        with (home / "log").open("w") as log:
            server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            with offline_chromium() as browser:
                yield Lab(home / "course", server_info(home, server), browser)
        finally:
            server.terminate()
            server.wait(60)


class Notebook:
    """One open notebook. `problems` collects console errors and requests to the outside."""

    def __init__(self, page: Page, server: str) -> None:
        self.page = page
        self.problems: list[str] = []
        local = (
            server,
            "blob:",
            "data:",
            "attachment:",
        )  # JupyterLab tries the last before it resolves it
        page.on("pageerror", lambda error: self.problems.append(f"{error} {error.stack}"))
        page.on("console", self._note)
        page.on(
            "request", lambda r: None if r.url.startswith(local) else self.problems.append(r.url)
        )

    def _note(self, message: Any) -> None:
        if message.type == "error" and not message.location["url"].startswith("attachment:"):
            self.problems.append(message.text)

    def command(self, name: str) -> None:
        """Run one of JupyterLab's menu commands, and wait for it."""
        self.page.evaluate(
            """name => Promise.race([window.jupyterapp.commands.execute(name).then(() => {}),
                new Promise((_, fail) => setTimeout(fail, 180000, new Error(name + " stalled")))])""",
            name,
        )

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def evaluate(self, expression: str) -> str:
        """The repr of a Python expression in the notebook's kernel."""
        reply = self.page.evaluate(
            f"""e => {PANEL}.sessionContext.session.kernel.requestExecute(
                {{code: "", silent: true, user_expressions: {{e}}}}).done.then(r => r.content)""",
            expression,
        )
        return str(reply["user_expressions"]["e"]["data"]["text/plain"])

    def cells(self) -> list[dict[str, Any]]:
        return list(self.page.evaluate(f"{PANEL}.model.toJSON().cells"))

    def show_cell(self, index: int) -> Locator:
        """Scroll to a cell. JupyterLab renders only the cells near the view."""
        self.page.evaluate(f"i => {PANEL}.content.scrollToItem(i, 'center')", index)
        return self.page.locator(f'.jp-Notebook .jp-Cell[data-windowed-list-index="{index}"]')

    def panels(self) -> Iterator["LivePanel"]:
        for index, cell in enumerate(self.cells()):
            if any(map(is_panel, cell.get("outputs", []))):
                for node in self._panel_nodes(index):
                    yield LivePanel(self.page, node)

    def _panel_nodes(self, index: int) -> list[Locator]:
        cell = self.show_cell(index)
        cell.locator(".c3-panel[data-exact=true]").first.wait_for()
        return cell.locator(".c3-panel").all()


class LivePanel:
    def __init__(self, page: Page, node: Locator) -> None:
        self.page, self.node = page, node
        self.picture = node.locator(".c3-picture")
        self.sliders = node.locator(".c3-slider").all()
        centre(node)

    def state(self) -> dict[str, str]:
        """A digest of the picture's pixels, and the text under it."""
        return dict(
            self.node.evaluate(
                """async node => {
                const image = node.querySelector(".c3-picture");
                const canvas = new OffscreenCanvas(image.width, image.height);
                const context = canvas.getContext("2d");
                context.drawImage(image, 0, 0);
                const pixels = context.getImageData(0, 0, canvas.width, canvas.height).data;
                const digest = new Uint32Array(await crypto.subtle.digest("SHA-1", pixels));
                const text = name => node.querySelector(name).textContent;
                return {picture: digest.join(), readout: text(".c3-numbers") + text(".c3-code"),
                        message: text(".c3-message")};
            }"""
            )
        )

    def rest(self) -> dict[str, str]:
        """Wait until the kernel has caught up and the picture is exact."""
        self.node.evaluate(
            """async node => {
                // A new panel first measures its place, and may then ask for another size.
                for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
                const began = performance.now();
                const busy = () => node.dataset.exact !== "true";
                for (let calm = 0; calm < 3; calm = busy() ? 0 : calm + 1) {
                    if (performance.now() - began > 60000) throw new Error("the panel stalled");
                    await new Promise(done => setTimeout(done, 15));
                }
            }"""
        )
        return self.state()

    def drag_slider(self, slider: Locator, to: float, *, release: bool = True) -> None:
        """Drag with the mouse, to a fraction of the track."""
        track = box(slider.get_by_role("slider"))
        grab(self.page, slider)
        beyond = 6 * ((to == 1) - (to == 0))
        x, y = track["x"] + to * track["width"] + beyond, track["y"] + track["height"] / 2
        self.page.mouse.move(x, y, steps=3)
        if release:
            self.page.mouse.up()

    def grips(self) -> list[tuple[float, float]]:
        """Where the things that can be dragged are on the screen."""
        left, top, width, height = (box(self.picture)[key] for key in ("x", "y", "width", "height"))
        spots = self.picture.evaluate("image => image.grips")
        return [(left + x * width, top + (1 - y) * height) for x, y in spots]

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def reset(self) -> dict[str, str]:
        self.node.get_by_role("button", name="Reset").click()
        return self.rest()


def is_panel(output: dict[str, Any]) -> bool:
    """A form has the same mark, with the value "form"."""
    return output.get("metadata", {}).get("chapter3_panel") is True


def box(node: Locator) -> Any:
    return node.bounding_box()


def centre(node: Locator) -> None:
    """Scroll to the middle of the window, and wait until the page stops moving."""
    node.evaluate(
        """async node => {
        for (let top, still = 0; still < 3; top = node.getBoundingClientRect().top) {
            node.scrollIntoView({block: "center"});
            await new Promise(done => setTimeout(done, 40));
            still = node.getBoundingClientRect().top === top ? still + 1 : 0;
        }
    }"""
    )


def grab(page: Page, slider: Locator) -> None:
    """Press the mouse on the knob of one of our sliders."""
    track, knob = slider.get_by_role("slider"), 16
    along, place = track.evaluate("input => input.value / input.max"), box(track)
    x = place["x"] + knob / 2 + along * (place["width"] - knob)
    page.mouse.move(x, place["y"] + place["height"] / 2)
    page.mouse.down()
