"""Shows text from logs as text. Streamlit reads Markdown in nearly every label, so that text never goes into one."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from html import escape
from typing import Literal

import streamlit as st

from losswatch.display import counted, printable


class Html(str):
    """Markup that `tag` made, and that needs no more escaping."""


def tag(name: str, *content: object, style: str = "", **attributes: str) -> Html:
    """An element whose content is escaped, unless it is another element. `style` is classes of style.css."""
    parts = (part if isinstance(part, Html) else escape(printable(str(part))) for part in content if part is not None)
    given = "".join(f' {key}="{escape(text)}"' for key, text in ({"class": style} | attributes).items() if text)
    return Html(f"<{name}{given}>{''.join(parts)}</{name}>")


def write(*elements: Html | None, width: Literal["stretch", "content"] = "stretch") -> None:
    st.html(tag("div", *elements, style="lw"), width=width)


def facts(*items: object) -> Html:
    """A quiet line of whichever items are known."""
    return tag("p", *[part for item in items if item for part in (" · ", item)][1:], style="quiet")


def badge(mark: str) -> Html:
    """A severity, `new` or `acknowledged`."""
    return tag("span", mark.capitalize(), style=f"badge {mark}")


def notice(message: str, severity: str = "warning", points: Iterable[str] = ()) -> None:
    write(
        tag("p", message, *(tag("span", f"• {point}", style="point") for point in points), style=f"notice {severity}")
    )


def grid(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    """A table whose cells wrap, and can hold links."""
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("div", tag("table", tag("tr", *(tag("th", cell) for cell in header)), *body), style="grid")


def words(name: str) -> str:
    return name.replace("_", " ")


def ago(moment: datetime) -> str:
    """A UTC time, and how long ago it was."""
    minutes = int((datetime.now(UTC) - moment.replace(tzinfo=UTC)).total_seconds() // 60)
    spans = (
        counted(minutes // size, unit) for size, unit in ((1440, "day"), (60, "hour"), (1, "minute")) if minutes >= size
    )
    span = next(spans, None)
    return f"{f'{span} ago' if span else 'just now'} ({moment:%Y-%m-%d %H:%M} UTC)"
