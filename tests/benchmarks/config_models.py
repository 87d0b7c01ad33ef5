"""Times the config models and rules: python -m tests.benchmarks.config_models [ATTEMPTS]."""

import sys
import time

from losswatch.analysis.checks import build_config_problems
from tests.checks.attempts import RECIPES, Attempt, models_over

OPTIONS = 200


def main(attempts):
    defaults = models_over({"run": [Attempt("marian", RECIPES["marian"])]})
    defaults.build("config")
    dump = dict(defaults.connection.execute("select key, value from config").fetchall())
    dump |= {f"other-option-{number}": number for number in range(OPTIONS - len(dump))}
    models = models_over({"run": [Attempt("marian", dump, "log", "1.12.0")]})
    for name in ("given_options", "attempt_toolkits", "attempt_starts"):
        copies = f"select * replace (md5(range::varchar) as run_id) from range({attempts}), {name} order by run_id"
        models.connection.execute(f"create table copies as {copies}")
        models.connection.unregister(name)
        models.connection.execute(f"alter table copies rename to {name}")
    for label, build in (
        ("config and settings", lambda: models.build("settings")),
        ("config rules", lambda: build_config_problems(models)),
    ):
        start = time.perf_counter()
        build()
        print(f"{label}: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
