"""Keeps an open page current. The browser asks for the warehouse's version, and runs the page again if it is new.

That waits while a dialog is open, because a new run can rebuild the dialog's field, which then loses the keyboard.
Streamlit's own timer, `run_every`, is not used. A tick that reaches a busy server just after a script has ended makes
it drop what that script had not yet sent, so a dialog fails to open or to close.
"""

from contextlib import suppress

import streamlit as st

from losswatch.errors import LosswatchError
from losswatch.warehouse.store import Warehouse

from .text import ago, tag, write

PATH = "version"
_POLL_SECONDS = 5
_SCRIPT = """<script>
window.followCommits ??= setInterval(async () => {
    const isIdle = () => document.querySelector("body:not(:has([role=dialog])) [data-test-script-state=notRunning]");
    const shown = document.querySelector(".st-key-status [data-stamp]")?.dataset.stamp;
    const latest = isIdle() && await fetch("%s", {cache: "no-store"}).then(reply => reply.json()).catch(() => null);
    const line = document.querySelector(".st-key-status [data-stamp]");
    if (!latest || !isIdle() || line?.dataset.stamp != shown) return;
    line.textContent = latest.age;
    if (latest.stamp != shown) document.querySelector(".st-key-refresh button").click();
}, %d);
</script>"""


def version_of(warehouse: Warehouse) -> dict[str, str]:
    """What the server answers at `PATH`."""
    with suppress(LosswatchError):
        snapshot = warehouse.snapshot()
        age = f"Last ingested {ago(snapshot.committed_at)}" if snapshot.committed_at else ""
        return {"stamp": snapshot.stamp, "age": age}
    return {"stamp": "none", "age": ""}


def follow_commits(warehouse: Warehouse) -> None:
    """Tells the age of the warehouse. style.css hides the button, which only the script presses."""
    version = version_of(warehouse)
    write(tag("p", version["age"], style="quiet", **{"data-stamp": version["stamp"]}))
    st.html(_SCRIPT % (PATH, _POLL_SECONDS * 1000), unsafe_allow_javascript=True)
    st.button("Refresh", "refresh")
