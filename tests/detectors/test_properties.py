"""What holds for any run."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.detectors.given import STEPS, detect, tables_of
from tests.detectors.test_cases import CASES
from tests.ingested import Ingested
from tests.synthetic import TOOLKITS, Jump, Restart, Spec, generate

few = settings(max_examples=3)
MEASURES = ("loss", "lr", "tokens_per_update", "micro_batch_tokens", "src_tok_s", "tgt_tok_s", "grad_norm", "seconds")


def shifted(step, factor, scale=1, noise=0.01, lines=200):
    """A run whose batch is cut at `step`, where its loss moves by `factor`."""
    loss = f"{scale} * healthy * if(attempt = 1, 1, {factor})"
    return {
        "lines": lines,
        "loss_unit": "token" if scale == 1 else "sentence",
        "attempts": [{"config": {"mini-batch": 64}}, {"resumed_from": step, "config": {"mini-batch": 16}}],
        "steps": {"loss": f"{loss} * (1 + {noise} * noise)", "tokens_per_update": "if(attempt = 1, 4000, 1000)"},
        "validations": {"loss": loss},
    }


def warnings(findings):
    return [finding for finding in findings if finding["severity"] != "info"]


@few
@given(
    st.lists(
        st.tuples(st.integers(60, 160), st.floats(1.1, 1.8), st.sampled_from([1, 25]), st.floats(0, 0.1)),
        min_size=8,
        max_size=8,
    )
)
def test_a_rise_at_a_batch_change_is_one_warning_whatever_its_size_unit_and_noise(shifts):
    runs = {f"run {i}": shifted(100 * line, *rest) for i, (line, *rest) in enumerate(shifts)}
    found = [(f["kind"], f["step"], f["likely_cause"]) for f in warnings(detect(tables_of(runs)))]
    assert found == [("loss_shift", 100 * line, "batch") for line, *_ in shifts]


@few
@given(st.integers(60, 120), st.floats(1.1, 1.8), st.integers(5, 30), st.integers(31, 600))
def test_a_finding_keeps_its_id_as_the_run_grows(line, factor, soon, later):
    def ids(lines):
        runs = {
            "shift": shifted(100 * line, factor, lines=lines),
            "nan": {"lines": lines, "steps": {"loss": f"if(step > {100 * line}, 'nan'::double, healthy)"}},
            "overfit": {"lines": lines + 40, "validations": {"loss": f"2 + abs(step - {100 * line}) / 10000"}},
            "slow": {"lines": lines + 40, "steps": {"tgt_tok_s": f"if(step > {100 * line}, 2000, 8000)"}},
        }
        return {finding["run_id"]: finding["finding_id"] for finding in warnings(detect(tables_of(runs)))}

    first = ids(line + soon)
    assert len(first) == 4
    assert ids(line + later) == first


@few
@given(st.integers(0, 2**30))
def test_no_number_that_a_log_can_print_stops_the_detectors(seed):
    wild = "[null, 0, -3, 1e-300, 1e300, 'nan'::double, 'inf'::double, '-inf'::double]"

    def mixed(usual, run, column):
        draw = f"hash({seed}, {run}, '{column}', step // {100 * 7 ** (run % 3)})"
        return f"if({draw} % {2 + run % 5} = 0, {wild}[({draw} // 100 % 8)::integer + 1], {usual})"

    columns = {name: STEPS.get(name, "1") for name in MEASURES}
    runs = {
        f"run {run}": shifted(9000, 1.3)
        | {
            "steps": {name: mixed(usual, run, name) for name, usual in columns.items()},
            "validations": {metric: mixed("healthy", run, metric) for metric in ("loss", "perplexity", "bleu")},
        }
        for run in range(15)
    }
    findings = detect(tables_of(runs))
    assert findings
    assert [finding for finding in findings if not finding["summary"] or "nan" in finding["summary"]] == []


def test_findings_depend_neither_on_the_other_runs_nor_on_the_threads():
    runs = {name: case["given"] for name, case in list(CASES.items())[::2]}
    some = dict(list(runs.items())[::-2])
    alone = tables_of(some)
    alone.execute("set threads = 1")
    assert detect(alone) == [finding for finding in detect(tables_of(runs)) if finding["run_id"] in some]


def test_logs_of_every_toolkit_give_the_same_findings(tmp_path):
    faults = {"healthy": {}, "shifted": {"restarts": (Restart(12000, batch=0.25),), "jump": Jump(12000, 1.2)}}
    logs = {
        f"{name}/{toolkit}/train.log": generate(Spec(toolkit, seed, **fault)).text
        for seed, (name, fault) in enumerate(faults.items())
        for toolkit in TOOLKITS
    }
    archive = Ingested(tmp_path, logs)
    warned = "(from findings where severity != 'info' and kind != 'config')"
    assert archive.under("healthy", "kind", warned) == []
    assert archive.under("shifted", "kind, step, likely_cause", warned) == [("loss_shift", 12000, "batch")] * len(
        TOOLKITS
    )


def test_a_broken_config_rule_is_one_finding_however_many_attempts_break_it(tmp_path):
    text = generate(Spec("marian", lines=60, restarts=(Restart(1000), Restart(2000)))).text
    broken = text.replace("[config] lr-warmup: 4000", "[config] lr-warmup: 0")
    archive = Ingested(tmp_path, {"train.log": broken})
    columns = "metric, attempt, severity, occurrences, latest_attempt"
    assert archive.rows(f"select {columns} from findings where kind = 'config'") == [("lr-warmup", 3, "warning", 1, 1)]
