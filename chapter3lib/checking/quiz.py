"""Quizzes. Each choice unfolds its own verdict, so they need neither a kernel nor a script."""

import re
from dataclasses import dataclass
from html import escape

from .feedback import Text


@dataclass(frozen=True)
class Option:
    text: str
    why: str
    correct: bool


def right(text: str, why: str) -> Option:
    return Option(text, why, True)


def wrong(text: str, why: str) -> Option:
    return Option(text, why, False)


class Quiz(Text):
    """Maps each question (Markdown) to its options, in the order shown."""

    def __init__(self, questions: dict[str, list[Option]]) -> None:
        self.questions = questions
        parts = []
        for number, (question, options) in enumerate(questions.items(), 1):
            parts.append(f"**{number}.** {question}")
            parts += [_option(letter, option) for letter, option in zip("abcdef", options)]
            parts.append("<p></p>")
        super().__init__("\n\n".join(["*Click the answer that you think is right.*", *parts]))


def _option(letter: str, option: Option) -> str:
    # Markdown is not read inside <summary>, though LaTeX is.
    # It would choke on an escaped < or >, so inside maths these get their LaTeX names.
    names = {ord("<"): r"\lt ", ord(">"): r"\gt "}
    text = re.sub(r"\$.+?\$", lambda maths: maths[0].translate(names), option.text)
    text = re.sub(r"`(.+?)`", r"<code>\1</code>", escape(text, quote=False))
    verdict = "✅ **Right.**" if option.correct else "❌ **No.**"
    return (
        f"<details><summary>({letter}) {text}</summary>\n\n> {verdict} {option.why}\n\n</details>"
    )
