"""losswatch's own config. It names secrets by environment variable and never holds one."""

import glob
import os
import re
from dataclasses import dataclass, field, fields
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import yaml

from losswatch.config_values import Value, read_yaml, suggest
from losswatch.labels import Capture, read_labels
from losswatch.severity import WORST_FIRST
from losswatch.sqlfiles import shipped
from losswatch.toolkits import registry

_SMTP_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_VARIABLE_IN_PATH = re.compile(r"(?<![^/])\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})(?![^/])")
# Any more means "never" as well, and would take a date out of DuckDB's range.
_MOST_QUIET_HOURS = 1e7
# The detectors make a row for each point of each window.
_WIDEST_WINDOW = 1000


@dataclass(frozen=True)
class Webhook:
    url_env: str
    format: str  # slack or json


@dataclass(frozen=True)
class Email:
    host: str
    port: int
    security: str  # starttls, tls or none
    sender: str
    to: tuple[str, ...]
    username_env: str | None = None
    password_env: str | None = None


@dataclass(frozen=True)
class Command:
    run: tuple[str, ...]  # the program and its arguments
    severity: str = "critical"
    kinds: tuple[str, ...] = ()  # all of them, if empty
    timeout_seconds: float = 60.0


@dataclass(frozen=True)
class Alerts:
    severity: str = "warning"
    webhooks: tuple[Webhook, ...] = ()
    email: Email | None = None
    command: Command | None = None


class Baseline(NamedTuple):
    text: str  # a run's name or id, or a part of its path
    path: str  # the same, taken as a path from the config's folder


def default_thresholds() -> dict[str, float]:
    """The shipped thresholds of detectors and config rules, as `section.name`."""
    return {
        f"{section}.{name}": value
        for entry in files("losswatch.conf").iterdir()
        if entry.name in ("thresholds.yaml", "checks.yaml", "fleet.yaml")
        for section, names in yaml.load(entry.read_bytes(), yaml.CSafeLoader).items()
        for name, value in names.items()
    }


@dataclass(frozen=True)
class Config:
    sources: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    warehouse: str = "warehouse"
    master: str | None = None
    spark: dict[str, str] = field(default_factory=dict)
    quiet_after_hours: float = 6.0
    join_logs: tuple[tuple[str, ...], ...] = ()
    separate_logs: tuple[str, ...] = ()
    thresholds: dict[str, float] = field(default_factory=default_thresholds)
    disable: tuple[str, ...] = ()
    detectors: tuple[Path, ...] = ()
    labels: tuple[Capture, ...] = ()
    baselines: tuple[Baseline, ...] = ()
    dashboard_url: str | None = None
    report: str | None = None
    alerts: Alerts = Alerts()


def load_config(path: Path | None) -> Config:
    """The config in `path`, or the defaults. Any mistake is a UsageError with the file and key."""
    if path is None:
        return Config()
    given = read_yaml(path.expanduser()).fields(*(option.name for option in fields(Config)))
    folders = tuple(_detector_folder(item) for item in given["detectors"].items())
    own = [sql.stem for folder in folders for sql in folder.rglob("*.sql")]
    warehouse, master, quiet, url, report = (
        given[key] for key in ("warehouse", "master", "quiet_after_hours", "dashboard_url", "report")
    )
    if quiet.node and quiet.number() <= 0:
        quiet.fail("must be above 0.")
    return Config(
        sources=tuple(_location(item, pattern=True) for item in given["sources"].items()),
        exclude=tuple(_exclusion(item) for item in given["exclude"].items()),
        warehouse=_location(warehouse) if warehouse.node else Config.warehouse,
        master=master.text() if master.node else None,
        spark={name: value.text() for name, value in given["spark"].entries().items()},
        quiet_after_hours=min(quiet.number(), _MOST_QUIET_HOURS) if quiet.node else Config.quiet_after_hours,
        join_logs=tuple(_logs_of_one_run(group) for group in given["join_logs"].items()),
        separate_logs=tuple(_location(item, pattern=True) for item in given["separate_logs"].items()),
        thresholds=_thresholds(given["thresholds"], own),
        disable=_disabled(given["disable"], own),
        detectors=folders,
        labels=read_labels(given["labels"]),
        baselines=tuple(Baseline(item.text(), _location(item)) for item in given["baselines"].items()),
        dashboard_url=_dashboard_url(url) if url.node else None,
        report=_report(report) if report.node else None,
        alerts=_alerts(given["alerts"], own),
    )


def _dashboard_url(value: Value) -> str:
    """Without a login, since the URL goes into alerts and the report."""
    return re.sub(r"(?<=://).*@", "", value.matching(r"https?://\S+", "a URL that starts with http:// or https://"))


def _location(value: Value, pattern: bool = False) -> str:
    """A URL as it is, or a path made absolute from the config's folder."""
    text, folder = _with_variables(value), str(value.file.absolute().parent)
    if "://" in text:
        return text
    if pattern and glob.has_magic(text):
        folder = glob.escape(folder)
    return os.path.normpath(Path(folder, os.path.expanduser(text)))  # noqa: PTH111 - Path's raises on an unknown user


def _with_variables(value: Value) -> str:
    """A whole name of a path, written `$NAME` or `${NAME}`, is that variable, unless a file is really called so."""

    def expanded(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        if os.path.lexists(value.file.parent / os.path.expanduser(found.string[: found.end()])):  # noqa: PTH111
            return found[0]
        return os.environ.get(name) or value.fail(f"uses the environment variable {name}, which is not set.")

    return _VARIABLE_IN_PATH.sub(expanded, value.text())


def _report(value: Value) -> str:
    location = _location(value)
    is_folder = value.text().endswith("/") or Path(location).is_dir()
    return f"{location.rstrip('/')}/report.html" if is_folder else location


def _logs_of_one_run(group: Value) -> tuple[str, ...]:
    logs = group.items()
    if len(logs) < 2 and not (logs and glob.has_magic(logs[0].text())):
        group.fail("must name the logs of one run: a glob, or a list such as [first.log, second.log].")
    return tuple(_location(log, pattern=True) for log in logs)


def _exclusion(value: Value) -> str:
    """A glob matches anywhere, unless it starts from the home folder or the config's, or with a variable."""
    anchored = value.text().startswith(("~/", "./", "../")) or _VARIABLE_IN_PATH.match(value.text())
    return _location(value, pattern=True) if anchored else _with_variables(value)


def _detector_folder(value: Value) -> Path:
    folder = Path(_location(value))
    return folder if folder.is_dir() else value.fail(f"must be a folder of .sql files, and {folder} is not a folder.")


def _thresholds(value: Value, own: list[str]) -> dict[str, float]:
    thresholds = default_thresholds()
    sections: dict[str, list[str]] = {section: [] for section in own}
    for key in thresholds:
        section, _, name = key.partition(".")
        sections.setdefault(section, []).append(name)
    for section, names in value.entries(sections).items():
        for name, number in names.entries(None if section in own else sections[section]).items():
            key = f"{section}.{name}"
            if not name.isidentifier():
                number.fail("must be named with letters, digits and underscores.")
            whole = isinstance(thresholds[key], int) if key in thresholds else number.text().isdecimal()
            thresholds[key] = number.whole_number() if whole else number.number()
            if thresholds[key] < 0 and section not in own:
                number.fail("must not be negative. To turn a detector off, list it under `disable`.")
            if name.startswith("window") and section not in own and not 1 <= thresholds[key] <= _WIDEST_WINDOW:
                number.fail(f"must be between 1 and {_WIDEST_WINDOW}.")
    return thresholds


def _disabled(value: Value, own: list[str]) -> tuple[str, ...]:
    """Kinds of finding and names of config rules. The kind `config` stands for every config rule."""
    known = {*own, *shipped_kinds(), *_shipped_rules()} if value.node else set()
    return _names_among(value, known, "a kind of finding or a config rule")


def _names_among(value: Value, known: set[str], what: str) -> tuple[str, ...]:
    for item in value.items():
        if item.text() not in known:
            item.fail(f"is not {what}. {suggest(item.text(), known)}")
    return tuple(dict.fromkeys(item.text() for item in value.items()))


def shipped_kinds() -> set[str]:
    return {*shipped("detect/detectors"), *shipped("fleet/detectors")}


def _shipped_rules() -> set[str]:
    from losswatch.checking.problems import RULES

    return {*RULES, *(rule.name for rule in registry.rules()), *shipped("detect/checks")}


def _alerts(value: Value, own: list[str]) -> Alerts:
    given = value.fields("severity", "webhooks", "email", "command")
    hooks = [item.fields("url_env", "format") for item in given["webhooks"].items()]
    variables = [_variable(hook["url_env"]) for hook in hooks]
    if len(set(variables)) < len(variables):
        given["webhooks"].fail("has the same url_env twice. Keep one.")
    return Alerts(
        severity=given["severity"].choice(WORST_FIRST, Alerts.severity),
        webhooks=tuple(Webhook(_variable(h["url_env"]), h["format"].choice(("slack", "json"), "slack")) for h in hooks),
        email=_email(given["email"]) if given["email"].node else None,
        command=_command(given["command"], own) if given["command"].node else None,
    )


def _command(value: Value, own: list[str]) -> Command:
    given = value.fields("run", "severity", "kinds", "timeout_seconds")
    program, *arguments = given["run"].items() or given["run"].fail("needs a program, and then its arguments.")
    seconds = given["timeout_seconds"].number() if given["timeout_seconds"].node else Command.timeout_seconds
    if not 0 < seconds <= 300:
        given["timeout_seconds"].fail("must be above 0 and at most 300.")
    return Command(
        (_location(program) if "/" in program.text() else program.text(), *(item.text() for item in arguments)),
        given["severity"].choice(WORST_FIRST, Command.severity),
        _names_among(given["kinds"], {*own, *shipped_kinds()}, "a kind of finding"),
        seconds,
    )


def _email(value: Value) -> Email:
    given = value.fields("host", "port", "security", "from", "to", "username_env", "password_env")
    port = given["port"].whole_number() if given["port"].node else None
    if port is not None and not 0 < port < 2**16:
        given["port"].fail("must be between 1 and 65535.")
    # Port 465 speaks TLS from the first byte, so STARTTLS there would hang.
    security = given["security"].choice(_SMTP_PORTS, "tls" if port == _SMTP_PORTS["tls"] else "starttls")
    login = [_variable(given[key]) for key in ("username_env", "password_env") if given[key].node]
    if len(login) == 1:
        value.fail("needs both username_env and password_env, or neither.")
    return Email(
        given["host"].matching(r"[\w.-]+|[0-9a-fA-F:]*::[0-9a-fA-F:]*", "a host name alone: the port has its own key"),
        port or _SMTP_PORTS[security],
        security,
        _address(given["from"]),
        tuple(_address(item) for item in given["to"].items() or given["to"].fail("needs an address.")),
        *login,
    )


def _variable(value: Value) -> str:
    return value.matching(r"[A-Za-z_]\w*", "the name of the environment variable that holds the secret, without a $")


def _address(value: Value) -> str:
    return value.matching(r"[^@\r\n]+@[^@\s,;]+", "one e-mail address (write several as a list)")
