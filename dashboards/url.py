"""The one owner of the view's state, which is the URL.

A control shows what the URL says, and a change of it is one entry in the browser's history. So Back, a reload and a
pasted link give the same view. Streamlit's own binding is not used: it replaces the entry, and drops unknown values.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

import streamlit as st

from .text import notice

Value = str | Sequence[str] | None
Options = Sequence[str] | Mapping[str, str]
"""The values that a parameter can have. A mapping gives each a label."""

# What no longer applies once a parameter changes. The page number never outlives a change.
_DEPENDENTS = {
    "run": ["finding", "step", "zoom"],
    "finding": ["step", "zoom", "peers"],
    "compare": ["zoom"],
    "axis": ["zoom"],
    "query": ["with_*", "x", "y", "colour"],
}


def begin() -> None:
    """Reads the URL, and keeps a place for remarks on it. Call it before any control."""
    st.session_state["view"] = {name: st.query_params.get_all(name) for name in st.query_params}
    st.session_state["remarks"] = st.container()


def values(name: str) -> list[str]:
    return [value for value in dict.fromkeys(st.session_state["view"].get(name, [])) if value]


def value(name: str) -> str:
    return next(reversed(values(name)), "")


def address() -> dict[str, str]:
    """What the browser's address bar holds, by which one view can be told from the next."""
    return st.query_params.to_dict()


def number(name: str) -> int | None:
    if re.fullmatch(r"[0-9]{1,15}", value(name)):
        return int(value(name))
    if value(name):
        remark(f"The link asks for {name} “{value(name)}”, which is no whole number.")
    return None


def changed(**changes: Value) -> dict[str, list[str]]:
    """The view's parameters after these changes. None removes one."""
    view = st.session_state["view"]
    new = {name: [given] if isinstance(given, str) else list(given or []) for name, given in changes.items()}
    # A table reports its ticks again along with other controls, which is no change.
    moved = [name for name in new if new[name] != view.get(name, [])]
    stale = [dependent for name in moved for dependent in ("page", *_DEPENDENTS.get(name, []))]
    kept = {name: view[name] for name in view if not any(fnmatchcase(name, pattern) for pattern in stale)}
    return {name: given for name, given in (kept | new).items() if given}


def change(**changes: Value) -> None:
    """For a control's callback. It starts from the last view shown, since a busy browser's URL can lag behind."""
    st.session_state["view"] = changed(**changes)
    st.query_params.from_dict(st.session_state["view"])


def assume(name: str, given: str) -> None:
    """Reads the URL as if it had this value. The next change writes it there, so Back has no extra entry to pass."""
    st.session_state["view"][name] = [given]


def remark(message: str) -> None:
    """Says at the top of the page why a part of the link could not be followed."""
    with st.session_state["remarks"]:
        notice(message, "info")


def text(label: str, name: str, control: Callable[..., Any] = st.text_input, **looks: Any) -> str:
    _show(control, label, name, value(name), lambda typed: {name: typed or None}, **looks)
    return value(name).strip()


def switch(label: str, name: str, default: bool, **looks: Any) -> bool:
    on = {"true": True, "false": False}.get(value(name).lower(), default)
    _show(st.toggle, label, name, on, lambda now: {name: None if now == default else str(now).lower()}, **looks)
    return on


def one(
    label: str,
    name: str,
    options: Options,
    default: str = "",
    control: Callable[..., Any] = st.selectbox,
    also: Callable[[str], Mapping[str, Value]] = lambda _: {},
    unknown: str | None = None,
    **looks: Any,
) -> str:
    """One of `options`, or '' for none. `also` gives what changes with a new choice, and `unknown` is a remark."""
    chosen = value(name) or default
    if chosen and chosen not in options:
        remark(unknown or f"The link asks for {name} “{chosen}”, which is not one of the choices here.")
        chosen = default

    def changes(now: str | None) -> dict[str, Value]:
        return {name: None if now == default else now, **also(now or default)}

    if control is st.selectbox:
        looks["index"] = 0 if default else None
    else:
        looks |= {"required": bool(default), "size": "large"}
    _show(control, label, name, chosen or None, changes, **_listed(options), **looks)
    return chosen


def many(
    label: str,
    name: str,
    options: Sequence[str],
    default: Sequence[str] = (),
    control: Callable[..., Any] = st.multiselect,
    **looks: Any,
) -> list[str]:
    """Some of `options`. A value in the link that is none of them still filters, since it may yet turn up."""
    chosen = values(name) if name in st.session_state["view"] else list(default)
    if unknown := [each for each in chosen if each not in options]:
        remark(f"The link asks for {name} {', '.join(f'“{each}”' for each in unknown)}, of which there is none here.")

    def changes(now: list[str]) -> dict[str, Value]:
        return {name: None if set(now) == set(default) else now or [""]}

    if control is st.multiselect:
        options = [*options, *unknown]
    else:
        # Its labels are Markdown, so the link's own text stays out of them.
        looks |= {"selection_mode": "multi", "size": "large"}
    _show(control, label, name, [each for each in chosen if each in options], changes, options=options, **looks)
    return chosen


def _show(
    control: Callable[..., Any], label: str, name: str, shown: object, changes: Callable[[Any], Any], **looks: Any
) -> None:
    key = f"url-{name}"
    st.session_state[key] = shown
    control(label, key=key, on_change=lambda: change(**changes(st.session_state[key])), **looks)


def _listed(options: Options) -> dict[str, Any]:
    return {"options": list(options)} | ({"format_func": options.get} if isinstance(options, Mapping) else {})
