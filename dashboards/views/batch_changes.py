"""Batch changes: every one, against what loss did next."""

from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc
import streamlit as st

from losswatch.analysis.queries import queries
from losswatch.display import counted

from .. import url
from ..charts.scatter import OUTCOMES, batch_scatter
from ..data import Data, per_version
from ..tables import NAME, OPEN, show_table
from ..text import facts, write

# Whether each measure is the validation loss. The first goes by each change's finding.
_MEASURES = {"As in the finding": None, "Training loss": False, "Validation loss": True}
_COLUMNS = {
    "name": NAME,
    "link": OPEN,
    "step": st.column_config.NumberColumn("Step", format="localized"),
    "outcome": "Outcome",
    "loss": "Loss",
    "before": st.column_config.NumberColumn("Before", format="%.3g"),
    "after": st.column_config.NumberColumn("After", format="%.3g"),
    "percent": st.column_config.NumberColumn("Moved by", format="%+.1f%%"),
    "tokens_before": st.column_config.NumberColumn("Tokens before", format="localized", help="Measured, per update."),
    "tokens_after": st.column_config.NumberColumn("Tokens after", format="localized", help="Measured, per update."),
    "finding": "Finding",
    "likely_cause": "Likely cause",
    "change": "Change",
}


def show(data: Data) -> None:
    st.header("Batch changes", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        measure = url.one("Measure", "measure", list(_MEASURES), next(iter(_MEASURES)), st.segmented_control)
        outcomes = url.many("Outcome", "outcome", OUTCOMES, OUTCOMES, st.segmented_control) or OUTCOMES
        folder = url.text("Folder or run", "folder", placeholder="Part of a path", width=240)
    changes = data.table("batch_outcomes", changes=_changes(data), folder=folder, validation=_MEASURES[measure])
    if not changes:
        st.info("No run here changed its batch, by its settings or as measured.")
        return
    counts = Counter(changes["outcome"].to_pylist())
    whole = f"{counted(len(changes), 'change')} in {counted(len(changes['run_id'].unique()), 'run')}"
    changes = changes.filter(pc.field("outcome").isin(outcomes))
    drawn = changes.filter(pc.field("factor").is_valid() & (pc.field("percent").is_valid() | pc.field("diverged")))
    write(
        facts(
            whole,
            ", ".join(f"{outcome.lower()}: {counts[outcome]:,}" for outcome in OUTCOMES if counts[outcome]),
            len(drawn) < len(changes) and f"{len(changes) - len(drawn):,} only in the table, for want of a measure",
        )
    )
    with st.container():
        if drawn:
            st.vega_lite_chart(batch_scatter(drawn, "loss" if _MEASURES[measure] is None else measure), width="stretch")
            st.caption(
                "Click a point to open its run there. Each figure goes from before the change to after it, and so "
                "includes what loss fell by itself. Where a finding says “off its trend”, it leaves that out."
            )
    show_table(changes.select(list(_COLUMNS)), "changes", _COLUMNS, most_rows=14)


@per_version(entries=1)
def _changes(data: Data) -> pa.Table:
    with data.cursor() as cursor:
        return cursor.sql(queries()["batch_changes"].sql()).to_arrow_table()
