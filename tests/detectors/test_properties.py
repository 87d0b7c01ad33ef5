"""What holds for any run."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.detectors.given import STEPS, detect, tables_of
from tests.detectors.test_cases import CASES
from tests.ingested import Ingested
from tests.synthetic import TOOLKITS, Jump, Restart, Spec, generate

few = settings(max_examples=2)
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
        min_size=16,
        max_size=16,
    )
)
def test_a_rise_at_a_batch_change_is_one_warning_whatever_its_size_unit_and_noise(shifts):
    runs = {f"run {i:02}": shifted(100 * line, *rest) for i, (line, *rest) in enumerate(shifts)}
    found = [(f["kind"], f["step"], f["likely_cause"]) for f in warnings(detect(tables_of(runs)))]
    assert found == [("loss_shift", 100 * line, "batch") for line, *_ in shifts]


def test_a_finding_keeps_its_id_as_the_run_grows():
    # The line of the fault, its factor, and how many lines have followed at the first look and at the second.
    cases = [(60, 1.1, 5, 31), (87, 1.8, 30, 600), (120, 1.35, 12, 170)]

    def ids(look):
        runs = {}
        for line, factor, *since in cases:
            lines, step = line + since[look], 100 * line
            runs |= {
                f"shift {line}": shifted(step, factor, lines=lines),
                f"nan {line}": {"lines": lines, "steps": {"loss": f"if(step > {step}, 'nan'::double, healthy)"}},
                f"overfit {line}": {"lines": lines + 40, "validations": {"loss": f"2 + abs(step - {step}) / 10000"}},
                f"slow {line}": {"lines": lines + 40, "steps": {"tgt_tok_s": f"if(step > {step}, 2000, 8000)"}},
            }
        return {finding["run_id"]: finding["finding_id"] for finding in warnings(detect(tables_of(runs)))}

    first = ids(0)
    assert len(first) == 4 * len(cases)
    assert ids(1) == first


def test_no_number_that_a_log_can_print_stops_the_detectors():
    wild = "[null, 0, -3, 1e-300, 1e300, 'nan'::double, 'inf'::double, '-inf'::double]"

    def mixed(usual, run, column):
        draw = f"hash({run}, '{column}', step // {100 * 7 ** (run % 3)})"
        return f"if({draw} % {2 + run % 5} = 0, {wild}[({draw} // 100 % 8)::integer + 1], {usual})"

    columns = {name: STEPS.get(name, "1") for name in MEASURES}
    runs = {
        f"run {run}": shifted(9000, 1.3)
        | {
            "steps": {name: mixed(usual, run, name) for name, usual in columns.items()},
            "validations": {metric: mixed("healthy", run, metric) for metric in ("loss", "perplexity", "bleu")},
        }
        for run in range(45)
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


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    faults = {"healthy": {}, "shifted": {"restarts": (Restart(12000, batch=0.25),), "jump": Jump(12000, 1.2)}}
    logs = {
        f"{name}/{toolkit}/train.log": generate(Spec(toolkit, seed, **fault)).text
        for seed, (name, fault) in enumerate(faults.items())
        for toolkit in TOOLKITS
    }
    text = generate(Spec("marian", 9, lines=60, restarts=(Restart(1000), Restart(2000)))).text
    logs["broken/train.log"] = text.replace("[config] lr-warmup: 4000", "[config] lr-warmup: 0")
    return Ingested(tmp_path_factory.mktemp("properties"), logs)


def test_logs_of_every_toolkit_give_the_same_findings(archive):
    warned = "(from findings where severity != 'info' and kind != 'config')"
    assert archive.under("healthy", "kind", warned) == []
    assert archive.under("shifted", "kind, step, likely_cause", warned) == [("loss_shift", 12000, "batch")] * len(
        TOOLKITS
    )


def test_a_broken_config_rule_is_one_finding_however_many_attempts_break_it(archive):
    columns = "metric, attempt, severity, occurrences, latest_attempt"
    found = archive.under("broken", columns, "(from findings where kind = 'config')")
    assert found == [("lr-warmup", 3, "warning", 1, 1)]
