"""The exam's two folders: the papers, which students see, and the schemes, which they must not."""

import secrets
import shutil
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from joblib import Parallel, cpu_count, delayed

from ...courses.reading import Course, title_of
from .. import maths
from ..folder import building
from ..posed import Posed, versions
from . import pages
from .setting import MINUTES_EACH, choose

USUAL_MINUTES = 120
PAPERS_PER_PROCESS = 20  # with fewer, starting a process takes longer than it saves


def write(
    lessons: list[Path],
    folder: Path,
    progress: Callable[[str], None],
    variants: int = 4,
    seed: str | None = None,
    minutes: int | None = None,
    formulas: bool = False,
    course: Course | None = None,
) -> None:
    """Write this many papers with different numbers, and a marking scheme for each."""
    if (folder / "papers").exists() or (folder / "schemes").exists():
        raise ValueError(f"{folder} holds an exam, which you may still need; name another folder")
    seed = secrets.token_hex(8) if seed is None else seed
    problems = choose(lessons, USUAL_MINUTES if minutes is None else minutes, seed)
    minutes = minutes or MINUTES_EACH * len(problems)
    asked = {key.partition(".")[0] for key in problems}
    covered = [lesson for lesson in lessons if lesson.stem[3:] in asked]
    numbers = " ".join(lesson.name[:2] for lesson in covered)
    progress(f"{len(problems)} problems for {minutes} minutes, from lessons {numbers}")

    with building(folder, "exam") as draft:
        papers = list(islice(versions(problems, f"exam {seed}"), variants))
        if len(papers) < variants:
            raise ValueError(
                f"these problems give only about {len(papers)} different papers; "
                "ask for fewer --variants, or for more lessons or minutes"
            )
        names = [f"{number:03}" for number in range(1, variants + 1)]
        _write_assets(draft / "papers/assets")
        processes = min(cpu_count(), 1 + variants // PAPERS_PER_PROCESS)
        Parallel(processes)(
            delayed(_draw)(paper, name, draft / "papers/assets")
            for name, paper in zip(names, papers)
        )
        shutil.copytree(draft / "papers/assets", draft / "schemes/assets")

        for kind in ("paper", "scheme"):
            bodies = []
            for name, paper in zip(names, papers):
                body = pages.render(
                    kind,
                    variant=name,
                    problems=paper,
                    minutes=minutes,
                    formulas=formulas,
                    course=course,
                )
                pages.save(draft / f"{kind}s/{kind}-{name}.html", f"Exam {kind} {name}", body)
                bodies.append(body)
            pages.save(draft / f"{kind}s/all.html", f"All the exam's {kind}s", "".join(bodies))
        if formulas:
            pages.save(
                draft / "papers/formulas.html", "Formula sheet", pages.formula_sheet(lessons)
            )
        record = [
            f"seed: {seed}",
            f"minutes: {minutes}",
            f"lessons given: {' '.join(lesson.name[:2] for lesson in lessons)}",
            "lessons on the paper:",
            *(f"  {title_of(lesson)}" for lesson in covered),
        ]
        (draft / "schemes/seed.txt").write_text("\n".join(record) + "\n", encoding="utf-8")


def _write_assets(folder: Path) -> None:
    maths.install(folder)
    shutil.copyfile(pages.HERE / "exam.css", folder / "exam.css")


def _draw(paper: list[Posed], variant: str, folder: Path) -> None:
    for number, problem in enumerate(paper, 1):
        if figure := problem.figure():
            svg = pages.grey_svg(figure)
            (folder / f"{variant}-{number}.svg").write_text(svg, encoding="utf-8")
