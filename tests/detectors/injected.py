"""Plants faults in the tables of real, healthy runs. Each copy of a run gets one fault, at one share of its length."""

from dataclasses import dataclass, field

from tests.detectors.given import INPUTS, detect, empty_tables, rows

PLACES = (0.35, 0.55, 0.75)


@dataclass(frozen=True)
class Fault:
    """`steps` and `validations` are SQL for columns after the onset. `since` runs from 0 there to 1 at the end."""

    kinds: tuple[str, ...]
    steps: dict[str, str] = field(default_factory=dict)
    validation_loss: str = "1"  # a factor
    score: str = "1"  # a factor of BLEU and the like
    cause: str | None = None
    needs: str = "loss"  # a column without which the log cannot show the fault


FAULTS = {
    "loss 5% up as the batch falls": Fault(
        ("loss_shift",),
        {"loss": "loss * 1.05", "tokens_per_update": "tokens_per_update / 4"},
        "1.05",
        cause="batch",
        needs="tokens_per_update",
    ),
    "loss 15% up as the rate rises": Fault(
        ("loss_shift",), {"loss": "loss * 1.15", "lr": "lr * 4"}, "1.15", cause="learning_rate", needs="lr"
    ),
    "loss 25% up with no change": Fault(("loss_shift", "divergence"), {"loss": "loss * 1.25"}),
    "loss climbs to twice its level": Fault(("divergence",), {"loss": "loss * (1 + since)"}, "(1 + since)"),
    "NaN": Fault(("divergence",), {"loss": "'nan'::double"}, "'nan'::double"),
    "validation loss climbs 25% and BLEU falls": Fault(("overfitting",), {}, "(1 + since / 4)", "(1 - since / 4)"),
    "half the speed": Fault(
        ("slowdown",), {"tgt_tok_s": "tgt_tok_s / 2", "src_tok_s": "src_tok_s / 2", "seconds": "seconds * 2"}
    ),
    "the batch falls, and nothing else": Fault((), {"tokens_per_update": "tokens_per_update / 4"}),
}

_COPIES = """
create table copies as
select
    run_id as original, concat_ws(' ', run_id, fault, place) as copy, fault,
    quantile_disc(step, {places})[list_position({places}, place)] as onset, max(step) as final_step
from steps, (select unnest({faults}) as fault), (select unnest({places}) as place)
where not superseded
group by run_id, fault, place
"""


def inject(source, run_ids):
    """One row per fault and copy of a run, with the warnings raised on it."""
    connection = empty_tables()
    for name in INPUTS:
        table = source.sql(f"from {name} where run_id in {tuple(run_ids)}").to_arrow_table()
        connection.from_arrow(table).insert_into(name)
    connection.execute(_COPIES.format(places=list(PLACES), faults=list(FAULTS)))
    for name, fault in FAULTS.items():
        able = f"select run_id from steps where {fault.needs} is not null"
        connection.execute(f"delete from copies where fault = '{name}' and original not in ({able})")
    for name in INPUTS:
        copied = f"select {name}.* replace (copy as run_id) from {name} join copies on run_id = original"
        connection.execute(f"create or replace table {name} as {copied}")
    for name, fault in FAULTS.items():
        after = f"from copies where run_id = copy and fault = '{name}' and step > onset"
        columns = ", ".join(f"{column} = {value}" for column, value in fault.steps.items())
        factor = fault.validation_loss
        updates = [
            f"update validations set value = if(metric = 'perplexity', value ** {factor}, value * {factor}) {after}"
            " and not higher_is_better",
            f"update validations set value = value * {fault.score} {after} and higher_is_better",
            *([f"update steps set {columns} {after}"] if columns else []),
        ]
        connection.execute(";".join(updates).replace("since", "(step - onset) / (final_step - onset)"))
    warnings = [finding for finding in detect(connection) if finding["severity"] != "info"]
    return [
        copy | {"warnings": [finding for finding in warnings if finding["run_id"] == copy["copy"]]}
        for copy in rows(connection, "from copies order by copy")
    ]
