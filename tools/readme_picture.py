"""Draw the README's picture: `python -m tools.readme_picture`."""

from pathlib import Path

from chapter3lib.panels.rbf_gamma import reach

if __name__ == "__main__":
    image = reach().image
    assert image
    image.save(Path(__file__).parent.parent / "images/gamma_panel.png", optimize=True)
