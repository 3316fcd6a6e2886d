"""`chapter3 hub`: serve the course to a class, with JupyterHub."""

import sys
from argparse import ArgumentTypeError, Namespace
from ipaddress import ip_address
from typing import Any

from ..console import say
from ..courses import choice
from .paths import typed_path

STATE = "/var/lib/chapter3-hub"


def add_to(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "hub",
        help="serve the course to a class, with JupyterHub",
        description="Run as root. Each learner logs in with an account on this machine, and gets "
        "a private copy of the course in ~/chapter3. See docs/classroom.md.",
    )
    parser.add_argument("learners", metavar="FILE", help="who may log in: one account a line")
    parser.add_argument(
        "--ip", type=ip_address, default="127.0.0.1", help="default: 127.0.0.1, this machine only"
    )
    parser.add_argument(
        "--port", type=port, default=8000, help="default: 8000; the next two are used as well"
    )
    parser.add_argument(
        "--idle",
        type=minutes,
        default=60,
        metavar="MINUTES",
        help="stop kernels and servers that have been idle this long; default: 60",
    )
    parser.add_argument(
        "--state", default=STATE, metavar="DIR", help=f"for the hub's secrets; default: {STATE}"
    )
    parser.add_argument(
        "--homework",
        metavar="ACCOUNT",
        help="turn on nbgrader, with this account as the lecturer; see docs/homework.md",
    )
    choice.add_option(parser)
    parser.set_defaults(run=run)


def port(text: str) -> int:
    if not 1 <= int(text) <= 65533:
        raise ArgumentTypeError(f"choose a port from 1 to 65533, not {text}")
    return int(text)


def minutes(text: str) -> float:
    if not 0.1 <= float(text) <= 525_600:
        raise ArgumentTypeError(f"choose from 0.1 minutes to a year, not {text}")
    return float(text)


def run(options: Namespace) -> int:
    if sys.platform == "win32":
        raise ValueError("JupyterHub does not run on Windows. Use a Linux machine.")
    from ..hub import accounts, checks, config, homework, sharing

    learners = accounts.read_list(typed_path(options.learners))
    lecturer = None if options.homework is None else accounts.lecturer(options.homework)
    course = choice.chosen(options.course)
    state = typed_path(options.state).absolute()
    checks.running_as_root()
    checks.can_run_the_course(learners[0])
    checks.installed()
    if lecturer:
        homework.check(lecturer, learners)
    checks.ports_are_free(options.ip, options.port)
    checks.private_folder(state)
    if not options.ip.is_loopback:
        say("Without TLS, passwords cross the network unencrypted: see docs/classroom.md.")
    names = [learner.pw_name for learner in [*learners, lecturer] if learner]
    settings = config.settings(names, options.ip, options.port, 60 * options.idle)
    if lecturer:
        exchange = state.with_name(f"{state.name}-exchange")
        settings.Spawner.environment.update(homework.open_exchange(exchange, lecturer))
    shared = state.with_name(f"{state.name}-course")
    if options.course is None and (course := choice.remembered(shared)):
        say(f"The course is still {course.title}. For every lesson, give --course all.")
    if course or options.course:
        settings.Spawner.environment.update(sharing.share(course, shared))
    config.launch(state, settings)
    return 0
