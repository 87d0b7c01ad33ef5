import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from losswatch import config
from losswatch.config import Alerts, Config, Email, Webhook, load_config
from losswatch.errors import UsageError

FULL = """\
sources: [runs, "~/more/*/train.log", "s3://bucket/logs"]
exclude: ["*.tmp", ./runs/old]
warehouse: ../store
master: local[2]
spark: {spark.executor.cores: 4, spark.speculation: true}
quiet_after_hours: 0.5
dashboard_url: https://watch.example.org
report: 2024-05-01
alerts:
  severity: Critical
  webhooks:
    - {url_env: HOOK, format: json}
  email: {host: mail.example.org, from: Läb <a@example.org>, to: b@example.org, username_env: U, password_env: P}
"""
EMAIL = "alerts:\n  email: {host: h, from: a@b, to: c@d, %s}"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "watch.yaml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "watch.yaml")

    return load


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A package with known thresholds, so that these tests do not move when the real ones are tuned."""
    for name, text in {
        "losswatch.conf/thresholds.yaml": "loss_shift: {min_size: 0.03, window: 20}",
        "losswatch.conf/checks.yaml": "tiny_batch: {tokens: 1000}",
        "mine/hot_gpu.sql": "select 1",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(config, "files", tmp_path.joinpath)


def test_every_key(load, tmp_path):
    assert load(FULL) == Config(
        sources=(f"{tmp_path}/runs", f"{Path.home()}/more/*/train.log", "s3://bucket/logs"),
        exclude=("*.tmp", f"{tmp_path}/runs/old"),
        warehouse=f"{tmp_path.parent}/store",
        master="local[2]",
        spark={"spark.executor.cores": "4", "spark.speculation": "true"},
        quiet_after_hours=0.5,
        dashboard_url="https://watch.example.org",
        report=f"{tmp_path}/2024-05-01",
        alerts=Alerts(
            "critical",
            (Webhook("HOOK", "json"),),
            Email("mail.example.org", 587, "starttls", "Läb <a@example.org>", ("b@example.org",), "U", "P"),
        ),
    )


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "---\n", "sources:\nmaster: null\nalerts:\n  email:\n"])
def test_an_empty_config_is_the_defaults(load, text):
    assert load(text) == load_config(None) == Config()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_saved_on_windows(load, encoding):
    assert load(FULL.replace("\n", "\r\n"), encoding) == load(FULL)


def test_the_configs_folder_is_not_part_of_a_glob(tmp_path):
    (folder := tmp_path / "exp[1]").mkdir()
    (folder / "c.yaml").write_text("sources: [runs, 'runs/*.log']")
    assert load_config(folder / "c.yaml").sources == (f"{folder}/runs", f"{tmp_path}/exp[[]1]/runs/*.log")


def test_a_variable_in_a_path_is_expanded_unless_a_folder_is_called_so(load, tmp_path, monkeypatch):
    for name in ("SCRATCH", "OLD"):
        monkeypatch.setenv(name, "/data")
    (tmp_path / "$OLD").mkdir()
    loaded = load('{warehouse: $SCRATCH/w, sources: ["${SCRATCH}/*.log", $OLD/w, a$SCRATCH], exclude: $SCRATCH/x}')
    assert (loaded.warehouse, loaded.exclude) == ("/data/w", ("/data/x",))
    assert loaded.sources == ("/data/*.log", f"{tmp_path}/$OLD/w", f"{tmp_path}/a$SCRATCH")


def test_a_report_goes_into_a_folder_that_is_named_for_it(load, tmp_path):
    assert load("report: reports/").report == f"{tmp_path}/reports/report.html"
    assert load("report: .").report == f"{tmp_path}/report.html"


def test_never_going_quiet_stays_within_the_range_of_dates(load):
    assert datetime.now() + timedelta(hours=load("quiet_after_hours: 1e12").quiet_after_hours) < datetime.max


@pytest.mark.parametrize("setting", ["port: 465", "security: tls"])
def test_port_and_security_imply_each_other(load, setting):
    assert load(EMAIL % setting).alerts.email == Email("h", 465, "tls", "a@b", ("c@d",))


def test_overrides_keep_the_other_defaults_and_their_types(load, shipped):
    loaded = load("detectors: mine\nthresholds: {loss_shift: {min_size: 1e-1, window: 30.0}, hot_gpu: {degrees: 90}}")
    assert {key: repr(value) for key, value in loaded.thresholds.items()} == {
        "loss_shift.min_size": "0.1",
        "loss_shift.window": "30",
        "tiny_batch.tokens": "1000",
        "hot_gpu.degrees": "90",
    }
    assert load_config(None).thresholds["loss_shift.window"] == 20


def test_disable(load, shipped):
    assert load("detectors: mine\ndisable: [hot_gpu, loss_shift]").disable == ("hot_gpu", "loss_shift")
    rules = ("config", "no_validation", "unknown_option")
    assert load(f"disable: [{', '.join(rules)}]").disable == rules


def test_shipped_thresholds_are_numbers():
    assert {key: value for key, value in Config().thresholds.items() if type(value) not in (int, float)} == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nsource: runs", ":2: source is not a known key. Did you mean sources?"),
        ("zzz: 1", "Choose from: alerts, baselines,"),
        ("sources: a\nsources: b", ":2: sources is set twice"),
        ("sources:runs", "the file must hold `key: value` lines"),
        ("sources: [a, [b]]", "sources[1] must be one value"),
        ("warehouse: ''", "warehouse is empty"),
        ("exclude:\n  - *.tmp", ":2: is not valid YAML"),
        ("quiet_after_hours: 6h", "quiet_after_hours must be a plain number"),
        ("quiet_after_hours: 0", "must be above 0"),
        ("dashboard_url: javascript:alert(1)", "dashboard_url must be a URL"),
        ("detectors: nowhere", "nowhere is not a folder"),
        ("disable: [loss_shifts]", "disable[0] is not a kind of finding or a config rule. Did you mean loss_shift?"),
        ("thresholds: {loss_shfit: {window: 3}}", "thresholds.loss_shfit is not a known key. Did you mean loss_shift?"),
        ("thresholds: {loss_shift: {windw: 3}}", "loss_shift.windw is not a known key. Did you mean window?"),
        ("thresholds: {loss_shift: {window: 2.5}}", "thresholds.loss_shift.window must be a whole number"),
        ("thresholds: {loss_shift: {min_size: nan}}", "min_size must be a plain number"),
        ("alerts: {webhooks: [{url_env: A}, {url_env: A}]}", "has the same url_env twice"),
        ("alerts: {severity: warn}", "alerts.severity is not a known value. Did you mean warning?"),
        ("alerts: {webhooks: [{format: json}]}", "alerts.webhooks[0].url_env needs a value"),
        ("alerts: {email: {host: h, from: a@b}}", "alerts.email.to needs an address"),
        ('alerts: {email: {host: h, from: "a@b\\nBcc: x", to: c@d}}', "alerts.email.from must be one e-mail address"),
        (EMAIL % "port: 70000", "alerts.email.port must be between"),
        (EMAIL % "username_env: U", "needs both username_env and password_env"),
        pytest.param("sources: " + "[" * 5000, "nested over 20 levels", id="deep"),
        pytest.param("#" * 2**21, "too large for a config", id="large"),
        (
            "warehouse: $NOT_SET_ANYWHERE/w",
            "uses the environment variable NOT_SET_ANYWHERE, which is not set",
        ),
        ("thresholds: {loss_shift: {window: -5}}", "thresholds.loss_shift.window must not be negative"),
        ("thresholds: {loss_shift: {window: 1e10}}", "thresholds.loss_shift.window must be between 1 and 1000"),
        ("thresholds: {loss_shift: {window: 0}}", "window must be between 1 and 1000"),
        ("thresholds: {loss_shift.window: 3}", "must be nested: write `loss_shift:`, and `window:` indented"),
        ("alerts: {command: {run: x, kinds: loss_shfit}}", "kinds is not a kind of finding. Did you mean loss_shift?"),
        ("alerts: {command: {run: x, kinds: [config, tiny_batch]}}", "kinds[1] is not a kind of finding"),
        ("labels:\n  - {pair}/{corpus}", "a value that starts with * or {"),
        ("sources: \0", "is not UTF-8 text"),
    ],
)
def test_a_mistake_names_the_file_and_key(load, shipped, tmp_path, text, message):
    with pytest.raises(UsageError) as raised:
        load(text)
    assert str(raised.value).startswith(f"{tmp_path}/watch.yaml:")
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "text",
    [
        "alerts: {webhooks: [{url: 'https://example.org/s3cret'}]}",
        "alerts: {webhooks: [{url_env: 'https://example.org/s3cret'}]}",
        "alerts: {webhooks: 'https://example.org/s3cret'}",
        "alerts: {webhooks: [{url_env: 'https://example.org/s3cret}]}",
        "alerts: {webhooks: {https://example.org/s3cret}}",
        EMAIL % "password: s3cret",
    ],
)
def test_a_pasted_secret_is_refused_and_not_repeated(load, text):
    with pytest.raises(UsageError) as raised:
        load(text)
    assert "s3cret" not in str(raised.value)


def test_missing_file(tmp_path):
    with pytest.raises(UsageError, match=r"absent\.yaml: cannot read the config: No such file"):
        load_config(tmp_path / "absent.yaml")


@given(st.integers(0, len(FULL)), st.integers(0, 12), st.text(":-[]{}&*!'\"\n\t ~a1", max_size=4))
def test_any_slip_loads_or_is_a_usage_error(load, at, deleted, typed):
    try:
        assert isinstance(load(FULL[:at] + typed + FULL[at + deleted :]), Config)
    except UsageError as error:
        assert "watch.yaml" in str(error)


def test_import_is_light():
    code = "import sys, losswatch.config; print({'numpy', 'pyarrow', 'duckdb', 'typer'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
