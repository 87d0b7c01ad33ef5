"""Batch changes: every one, against what loss did next."""

import pyarrow as pa
import pyarrow.compute as pc
import streamlit as st

from losswatch.analysis.queries import queries
from losswatch.display import counted

from ..charts.scatter import PICK, batch_scatter
from ..data import Data, per_version
from ..links import OPEN_COLUMN, go_to
from ..text import facts, write

_MEASURES = ["Training loss", "Validation loss"]
_PERCENT = "%+.1f%%"
_COLUMNS = {
    "link": OPEN_COLUMN,
    "name": st.column_config.TextColumn("Run", width=220),
    "step": st.column_config.NumberColumn("Step", format="localized"),
    "tokens_before": st.column_config.NumberColumn("Tokens before", format="localized", help="Measured, per update."),
    "tokens_after": st.column_config.NumberColumn("Tokens after", format="localized", help="Measured, per update."),
    "loss_percent": st.column_config.NumberColumn("Training loss", format=_PERCENT),
    "valid_loss_percent": st.column_config.NumberColumn("Validation loss", format=_PERCENT),
    "finding": st.column_config.TextColumn("Finding"),
    "likely_cause": st.column_config.TextColumn("Likely cause"),
    "change": st.column_config.TextColumn("Change"),
}


def show(data: Data) -> None:
    st.header("Batch changes", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        measure = st.segmented_control(
            "Measure", _MEASURES, default=_MEASURES[0], required=True, key="measure", size="large", bind="query-params"
        )
        folder = st.text_input(
            "Folder or run", placeholder="Part of a path", key="folder", bind="query-params", width=300
        )
    changes = data.table(
        "batch_outcomes", changes=_changes(data), folder=folder.strip(), validation=measure != _MEASURES[0]
    )
    if not changes:
        st.info("No run here changed its batch, by its settings or as measured.")
        return
    drawn = changes.filter(pc.field("factor").is_valid() & pc.field("percent").is_valid())
    found = len(changes) - changes["finding"].null_count
    write(
        facts(
            f"{counted(len(changes), 'change')} in {counted(len(changes['run_id'].unique()), 'run')}",
            f"{found:,} with a loss finding, {len(changes) - found:,} where nothing stood out",
            len(drawn) < len(changes) and f"{len(changes) - len(drawn):,} only in the table, for want of a measure",
        )
    )
    if drawn:
        points = drawn.select(["name", "step", "change", "factor", "percent", "outcome", "run_id", "finding_id"])
        event = st.vega_lite_chart(batch_scatter(points, measure), width="stretch", on_select="rerun")
        for point in event.selection[PICK]:
            go_to("run", run=point["run_id"], finding=point.get("finding_id"))
        st.caption("Click a point to open its run. Loss also falls by itself, so most points lie a little below 0.")
    st.dataframe(changes.select(list(_COLUMNS)), column_config=_COLUMNS, hide_index=True, placeholder="")


@per_version(entries=1)
def _changes(data: Data) -> pa.Table:
    with data.cursor() as cursor:
        return cursor.sql(queries()["batch_changes"].sql()).to_arrow_table()
