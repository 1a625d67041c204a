"""The answers as plain text for the terminal."""

import textwrap
from collections.abc import Sequence

from strdict_tools.findings import health, leaders, questions, scorecard, wording
from strdict_tools.results import Run

_WIDTH = 100
_WIDEST_LABEL = 18


def answers_text(run: Run) -> str:
    answers = questions.answers(run)
    blocks = [
        block(
            f"{answer.question.text}\n  {answer.verdict()}.\n"
            f"  {answer.impl} against {answer.question.old}:",
            answer.lines(),
        )
        for answer in answers
    ]
    if lines := leaders.contender_lines(run):
        blocks.append(block("Best contenders", lines + _scorecard_line(run)))
    data = leaders.users_data(run)
    if not data and (lines := leaders.fastest_lines(run, answers)):
        blocks.append(block("Fastest", lines))
    checks = [("Control", health.control_record(run).words()), *health.warnings(run)]
    blocks.append(block("Checks", checks))
    blocks += [block(f"For {wording.printable(name)}", lines) for name, lines in data.items()]
    return "\n\n".join(blocks)


def block(heading: str, lines: Sequence[tuple[str, str]]) -> str:
    """A heading, then each label with its text wrapped in a column beside it."""
    width = min(max((len(label) for label, _ in lines), default=0), _WIDEST_LABEL)
    wrapped = (
        textwrap.fill(
            wording.printable(f"  {label:{width}}  {text}"),
            _WIDTH,
            subsequent_indent=" " * (width + 4),
            break_long_words=False,
            break_on_hyphens=False,
        )
        for label, text in lines
    )
    return "\n".join([heading, *wrapped])


def _scorecard_line(run: Run) -> list[tuple[str, str]]:
    """Only for a run that reaches most targets: a tally of a few would mislead."""
    scores = scorecard.scores(run)
    covered = 2 * sum(not score.lacks for score in scores) > len(scorecard.TARGETS)
    return [("targets", scorecard.tally(scores))] if covered else []
