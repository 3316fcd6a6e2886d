"""A class on a real `chapter3 hub`: memory per learner, and frames while others are dragging."""

import asyncio
import json
import os
import time
from ast import literal_eval
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import psutil
import requests
from jupyter_client.session import Session
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from tools.browser import LivePanel, Notebook, offline_chromium
from tools.hub import (
    OPT_IN,
    allowed,
    log_in,
    open_lesson,
    processes_of,
    running_hub,
    throwaway_accounts,
)

from .panels import READING
from .timing import run_again

LESSON, GAMMA = "12_rbf_gamma.ipynb", "panels.reach()"
SECONDS = 10
ITS_WIDGET = "v = _._view; print([v.model_id, v.frame['values'], [*v._inputs()].index('gamma')])"
# A frame answers a key only if it brings a new γ: the exact redraw of the last one does not count.
TIME_FRAMES = """canvas => {
    const context = canvas.getContext("2d"), draw = context.drawImage;
    const code = () => canvas.closest(".c3-panel").querySelector(".c3-code").textContent;
    let painted;
    context.drawImage = function (...all) { draw.apply(this, all); painted?.(performance.now()); };
    window.nextFrame = () => new Promise((done, fail) => {
        setTimeout(fail, 30000, new Error("no frame came"));
        document.addEventListener("keydown", key => {
            const before = code();
            painted = now => setTimeout(() => code() !== before && done(now - key.timeStamp));
        }, {capture: true, once: true});
    });
    canvas.parentNode.dispatchEvent(new Event("pointerdown"));  // held down, as in a drag
}"""


@dataclass
class Dragger:
    """A learner without a browser, who keeps no frames: the heaviest load that one can be."""

    url: str
    name: str
    password: str

    def start(self) -> None:
        web, home = requests.Session(), f"{self.url}user/{self.name}/"
        web.trust_env = False
        web.get(f"{self.url}hub/login")
        form = {"username": self.name, "password": self.password, "_xsrf": web.cookies["_xsrf"]}
        web.post(f"{self.url}hub/login", form).raise_for_status()
        for _ in range(120):
            if (page := web.get(f"{home}lab")).url.startswith(home):
                break
            time.sleep(1)
        self.headers = {"Authorization": "token " + page.text.split('"token": "')[1].split('"')[0]}
        web.cookies.clear()
        web.headers.update(self.headers)
        kernel = web.post(f"{home}api/kernels", json={}).json()["id"]
        self.channels = f"ws{home.removeprefix('http')}api/kernels/{kernel}/channels"
        cells = web.get(f"{home}api/contents/{LESSON}").json()["content"]["cells"]
        asyncio.run(self._run([c["source"] for c in cells if c["cell_type"] == "code"]))

    def _connect(self) -> Any:
        return websocket_connect(HTTPRequest(self.channels, headers=self.headers))

    async def _run(self, cells: list[str]) -> None:
        with closing(await self._connect()) as ws:
            for code in cells:
                await ask(ws, "execute_request", {"code": code, "silent": False})
                if code.strip() == GAMMA:
                    replies = await ask(
                        ws, "execute_request", {"code": ITS_WIDGET, "silent": False}
                    )
                    [printed] = [r["content"]["text"] for r in replies if r["msg_type"] == "stream"]
                    self.comm, self.values, self.gamma = literal_eval(printed)

    async def drag(self, stop: Event) -> list[float]:
        """Milliseconds from each value sent to the end of the kernel's answer."""
        times: list[float] = []
        with closing(await self._connect()) as ws:
            while not stop.is_set():
                self.values[self.gamma] = 10 ** (abs(len(times) % 40 - 20) / 10 - 0.95)
                request = {"id": "", "turn": 0, "kind": "hand", "scale": 1, "narrow": False}
                data = {"method": "custom", "content": request | {"values": self.values}}
                began = time.perf_counter()
                replies = await ask(ws, "comm_msg", {"comm_id": self.comm, "data": data})
                if any(reply["msg_type"] == "picture" for reply in replies):
                    times.append(1000 * (time.perf_counter() - began))
        return times


async def ask(ws: Any, kind: str, content: dict[str, Any]) -> list[dict[str, Any]]:
    """Send a message to the kernel, and collect what comes until it is idle again."""
    message, replies = Session().msg(kind, content), []
    await ws.write_message(json.dumps(message | {"channel": "shell"}, default=str))
    while True:
        raw = await asyncio.wait_for(ws.read_message(), 120)
        reply: Any = {"msg_type": "picture"} if isinstance(raw, bytes) else json.loads(raw)
        replies.append(reply)
        if reply["msg_type"] == "error":
            raise RuntimeError(reply["content"]["evalue"])
        ours = reply.get("parent_header", {}).get("msg_id") == message["msg_id"]
        if ours and reply["content"].get("execution_state") == "idle":
            return replies


def hub() -> None:
    if not allowed():
        print(f"Not run. {OPT_IN}")
        return
    with ExitStack() as stack:
        passwords = stack.enter_context(throwaway_accounts(8))
        folder = Path(stack.enter_context(TemporaryDirectory()))
        # A learner's browser has a computer of its own. Here it has a core, and the hub the others.
        own, *rest = cores = sorted(os.sched_getaffinity(0))
        stack.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, rest)
        url = stack.enter_context(running_hub(folder, list(passwords)))
        os.sched_setaffinity(0, [own])
        browser = stack.enter_context(offline_chromium())
        pool = stack.enter_context(ThreadPoolExecutor(8))
        watched, *names = passwords
        others = [Dragger(url, name, passwords[name]) for name in names]
        started = pool.map(Dragger.start, others)
        notebook = open_lesson(log_in(browser, url, watched, passwords[watched]), LESSON)
        list(started)
        notebook.run_all()
        index = [cell["source"].strip() for cell in notebook.cells()].index(GAMMA)
        print("| kernels dragging | input to picture, ms | 90th percentile, ms |", end=" ")
        print("frames a second, each light client | CPU per frame, ms |\n|---|---|---|---|---|")
        for count in (1, 4, 8):
            _time(notebook, index, others[: count - 1], pool, folder)
        _memory(watched, folder)


def _time(
    notebook: Notebook, cell: int, others: list[Dragger], pool: ThreadPoolExecutor, folder: Path
) -> None:
    """While the others drag, a new panel appears in Chromium. After the time to read, its slider
    is stepped, with each key press sent when the last picture is painted."""
    page, stop = notebook.page, Event()
    times: list[float] = []
    serving = [process for other in others for process in processes_of(other.name)]
    serving += [p for p in _hub_process(folder).children() if p.uids().real == 0]
    cpu, began = _cpu(serving), time.monotonic()
    drags = [pool.submit(asyncio.run, other.drag(stop)) for other in others]
    try:
        run_again(notebook, cell)
        appeared = time.monotonic()
        panel = LivePanel(page, notebook.show_cell(cell).locator(".c3-panel"))
        time.sleep(max(0, appeared + READING - time.monotonic()))
        panel.picture.evaluate(TIME_FRAMES)
        panel.sliders[0].get_by_role("slider").focus()
        while time.monotonic() - appeared < READING + SECONDS:
            page.evaluate("void (window.frame = nextFrame())")
            page.keyboard.press("ArrowRight" if (len(times) + 20) % 80 < 40 else "ArrowLeft")
            times.append(page.evaluate("window.frame"))
    finally:
        stop.set()
    frames = [len(drag.result()) for drag in drags]
    each = f"{1000 * (_cpu(serving) - cpu) / sum(frames):.0f}" if frames else ""
    rate = f"{mean(frames) / (time.monotonic() - began):.1f}" if frames else ""
    slow = quantiles(times, n=10)[-1]
    print(f"| {len(others) + 1} | {median(times):.1f} | {slow:.1f} | {rate} | {each} |")
    panel.rest()


def _memory(watched: str, folder: Path) -> None:
    top = _hub_process(folder)
    server, *kernels = sorted(processes_of(watched), key=psutil.Process.create_time)
    rows = {
        "server": [server],
        "the lesson's kernel": kernels[-1:],
        "**a learner with a lesson running**": [server, kernels[-1]],
        "the kernel of the start page, open but not run": kernels[:1],
        "hub, proxy and culler": [top, *(p for p in top.children() if p.uids().real == 0)],
    }
    print("\n| memory, MB | RSS | PSS | private |\n|---|---|---|---|")
    for label, group in rows.items():
        sizes = [process.memory_full_info() for process in group]
        sums = [sum(getattr(size, kind) for size in sizes) / 1e6 for kind in ("rss", "pss", "uss")]
        print(f"| {label} | " + " | ".join(f"{size:.0f}" for size in sums) + " |")


def _hub_process(folder: Path) -> psutil.Process:
    return next(p for p in psutil.Process().children() if str(folder / "class.txt") in p.cmdline())


def _cpu(processes: list[psutil.Process]) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in processes))


if __name__ == "__main__":
    hub()
