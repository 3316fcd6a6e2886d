"""A frame has just the pixels that it fills on the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_code import MULTIPLES, SETUP
from tests.browser.test_machinery import notebook_of
from tools.browser import PANEL, box


def test_frames_follow_the_window_and_a_busy_kernel_leaves_the_picture_alone(lab):
    screen = 1.25
    with lab.open(notebook_of(lab, "size.ipynb", [SETUP, MULTIPLES]), scale=screen) as notebook:
        notebook.run_all()
        page, panel = notebook.page, next(notebook.panels())

        def width_at_rest():
            panel.rest()
            pixels = panel.picture.evaluate("image => [image.width, image.height]")
            place = box(panel.picture)
            filled = [screen * place["width"], screen * place["height"]]
            assert pixels == pytest.approx(filled, abs=0.1)
            return pixels[0]

        in_a_low_window = width_at_rest()
        kernel = f"{PANEL}.sessionContext.session.kernel"
        page.evaluate(f"void {kernel}.requestExecute({{code: 'import time; time.sleep(60)'}})")
        page.set_viewport_size({"width": 1280, "height": 900})
        page.wait_for_timeout(1500)
        expect(panel.node.locator(".c3-status")).to_be_empty()
        expect(panel.node.locator("dd").first).to_be_visible()
        page.evaluate(f"{kernel}.interrupt()")
        assert in_a_low_window < width_at_rest() == 820 * screen
        assert notebook.problems == []
