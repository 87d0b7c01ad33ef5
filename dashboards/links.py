"""Links within the dashboard. They are plain anchors, so they can also be copied or opened in a new tab."""

from urllib.parse import urlencode

from losswatch.analysis.records import Record
from losswatch.display import counted

from . import url
from .text import Html, tag, write

# Follows a link as Back and Forward do, which takes one entry in the history and does not load the app again.
FOLLOW_LINKS = """<script>
window.followLink ??= event => {
    const link = event.target.closest(".lw a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    history.pushState({}, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
    if (!link.matches(".stay")) document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
};
document.addEventListener("click", window.followLink);
</script>"""


def link(label: object, page: str, style: str = "", /, **parameters: url.Value) -> Html:
    """An empty `page` is the present one."""
    query = urlencode({name: given for name, given in parameters.items() if given}, doseq=True)
    return tag("a", label, style=style, href=f"{page}?{query}")


def run_link(run: Record) -> Html:
    return link(run["name"], "run", run=run["run_id"])


def page_number(total: int, per_page: int) -> int:
    """The page that the URL asks for, or the last one if the list has become shorter."""
    return max(min(url.number("page") or 1, -(-total // per_page)), 1)


def show_pages(page: int, total: int, per_page: int, noun: str) -> None:
    last = -(-total // per_page)
    numbers = sorted({1, last, *range(max(page - 2, 1), min(page + 2, last) + 1)}) if last > 1 else []
    steps = [("Previous", page - 1)] * (page > 1) + [(n, n) for n in numbers] + [("Next", page + 1)] * (page < last)
    links = (
        link(label, "", "button chosen" if number == page else "button", **url.changed(page=str(number)))
        for label, number in steps
    )
    shown = f"{(page - 1) * per_page + 1:,} to {min(page * per_page, total):,} of {counted(total, noun)}"
    write(tag("nav", *links, tag("span", shown, style="quiet"), style="row"))
