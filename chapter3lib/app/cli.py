"""The `chapter3` command. A failure is one line, and an exit code other than 0."""

import argparse
import sys
from typing import NoReturn

from .commands import compare, export, fresh, grade, hub, lab
from .console import say
from .courses.choice import add_option

COMMANDS = (lab, fresh, compare, export, grade, hub)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"{self.prog}: {message} (see --help)", sys.stderr)
        self.exit(2)


def main(arguments: list[str] | None = None) -> int:
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    try:
        return int(options.run(options))
    except KeyboardInterrupt:
        return _fail("stopped", 130)
    except MemoryError:
        return _fail("out of memory")
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except ValueError as error:
        return _fail(str(error))


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser(prog="chapter3", description="The Chapter 3 course.")
    subparsers = parser.add_subparsers(dest="command", required=True)
    for command in COMMANDS:
        command.add_to(subparsers)
    chosen = subparsers.choices.get(arguments[0]) if arguments else None
    if not (chosen and chosen.get_default("passes_options_on")):
        return parser.parse_args(arguments)
    anywhere = Parser(prog=chosen.prog, add_help=False, allow_abbrev=False)
    add_option(anywhere)
    ours, arguments = anywhere.parse_known_args(arguments)
    # Another program's options start at the first dash, so that their values are never ours.
    dashed = (i for i, word in enumerate(arguments) if word[:1] == "-")
    split = next((i for i in dashed if arguments[i] not in ("-h", "--help")), len(arguments))
    options = parser.parse_args(arguments[:split])
    options.course, options.passed_on = ours.course, arguments[split:]
    return options


def _fail(message: str, code: int = 1) -> int:
    say("chapter3: " + " ".join(message.splitlines()), sys.stderr)
    return code
