"""How much a finding matters. SQL has the same order in the macro `severity_rank`."""

from enum import StrEnum


class Severity(StrEnum):
    info = "info"
    warning = "warning"
    critical = "critical"

    def and_above(self) -> list[str]:
        return WORST_FIRST[: WORST_FIRST.index(self) + 1]


WORST_FIRST = [severity.value for severity in reversed(Severity)]
