"""Acknowledging findings. The note is typed in a dialog, and the page behind it waits for that to close."""

from collections.abc import Sequence

import streamlit as st

from losswatch.analysis.acknowledgements import record_acknowledgements
from losswatch.analysis.records import Record
from losswatch.errors import LosswatchError

from . import url
from .cards import headline
from .data import Data
from .text import facts, notice, write


def acknowledge_button(data: Data, findings: Sequence[Record], key: str, label: str = "Acknowledge") -> None:
    """It acts on the findings as they are shown, so whatever happens while the note is typed is still news."""
    if still_open := [finding for finding in findings if not finding["acknowledged"]]:
        asked = {"noting": (url.address(), still_open)}
        st.button(
            label,
            f"note:{key}",
            icon=":material/check:",
            type="tertiary",
            on_click=st.session_state.update,
            args=(asked,),
        )
    elif st.button("Reopen", f"reopen:{key}", icon=":material/undo:", type="tertiary"):
        _record(data, findings, None, withdrawn=True)


def ask_for_note(data: Data) -> None:
    view, findings = st.session_state.get("noting", (None, []))
    if view == url.address():
        _note_dialog(data, findings)
    else:
        _close()


def _close() -> None:
    st.session_state.pop("noting", None)


@st.dialog("Acknowledge", on_dismiss=_close)
def _note_dialog(data: Data, findings: Sequence[Record]) -> None:
    write(facts(findings[0]["name"], headline(findings[0]), len(findings) > 1 and f"and {len(findings) - 1:,} more"))
    with st.form("note", border=False):
        note = st.text_input("Note", key="note-text", max_chars=1000, placeholder="Why it needs no more attention")
        st.caption(
            "Kept only until this dashboard stops. Start it with `--warehouse DIR` to keep notes."
            if data.temporary
            else "It leaves the list and raises no alert, unless it happens again or gets worse."
        )
        if st.form_submit_button("Save", type="primary"):
            _record(data, findings, note.strip() or None)


def _record(data: Data, findings: Sequence[Record], note: str | None, withdrawn: bool = False) -> None:
    try:
        record_acknowledgements(data.warehouse, findings, note, withdrawn)
    except LosswatchError as error:
        notice(str(error), "critical")
    else:
        _close()
        st.rerun()
