"""The scorecard's section: strdict's own designs beside the targets set for them."""

from collections import Counter
from collections.abc import Sequence

from strdict_tools.charts import overviews
from strdict_tools.findings import scorecard, wording
from strdict_tools.findings.finding import anchor
from strdict_tools.findings.scorecard import Score
from strdict_tools.report.document import Paragraph, Section, Table, Value, section
from strdict_tools.results import Run

_TONES = {"goal met": "good", "floor met": "", "short of goal": "bad", "below floor": "bad"}


def scorecard_section(run: Run) -> list[Section]:
    if not (scores := scorecard.scores(run)):
        return []
    # A chart is made to be pasted, so it waits for a run that covers most of its targets.
    whole = Counter(score.target.suite for score in scores if not score.lacks)
    suites = [suite for suite, amount in whole.items() if amount > 2]
    charts = [overviews.scorecard_chart(run, suite, scores) for suite in suites]
    blocks = [scorecard_summary(scores), scorecard_table(scores), *charts]
    return section("scorecard", "Scorecard", "", blocks)


def scorecard_summary(scores: Sequence[Score]) -> Paragraph:
    unmeasured = len(scorecard.TARGETS) - len(scores)
    return Paragraph(
        "A speed is a speed-up over the fastest of the named rivals in each cell, so below 1× is "
        "a loss; level is 0.95×. For bytes, less is better. Close means that the interval reaches "
        "across a floor or a goal."
        + f" This run has no cell for {wording.counted(unmeasured, 'other target')}."
        * bool(unmeasured),
        f"Of {wording.counted(len(scores), 'target')}: {scorecard.tally(scores)}.",
    )


def scorecard_table(scores: Sequence[Score]) -> Table:
    return Table(
        ("design", "against", "measure", "floor", "goal", "measured", "standing", "notes"),
        [
            (
                score.target.design,
                score.rival_words(),
                score.target.label,
                score.figure(score.target.floor),
                score.figure(score.target.goal),
                score.figure(score.value)
                + (f" ({wording.span(score.speed_up)})" if score.speed_up else ""),
                Value(score.status + ", close" * score.is_close, tone=_TONES[score.status]),
                _notes(score),
            )
            for score in scores
        ],
        [_anchor(score.target) for score in scores],
    )


def _notes(score: Score) -> str:
    lacks = f"partial: lacks {wording.listed(score.lacks, most=3)}" if score.lacks else ""
    return "; ".join(filter(None, [wording.counted(len(score.cases), "cell"), score.detail, lacks]))


def _anchor(target: scorecard.Target) -> str:
    label = target.label.lower().replace(",", "").replace(" ", "-")
    return anchor(
        "target", target.design, label, *target.workloads[:1], *target.sizes[:1], *target.rivals[:1]
    )
