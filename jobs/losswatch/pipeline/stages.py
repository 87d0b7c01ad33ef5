"""The stages, in the order in which they run. docs/architecture.md shows their graph."""

from importlib.resources import files

from losswatch.pipeline.stage import Stage

RAW = ("raw_progress", "raw_scores", "raw_marks", "raw_options")
# Detectors and config rules are no models: nothing selects from them, and they add rows to `found`.
_DETECT_MODELS = tuple(
    f"detect/{folder.name}"
    for folder in (files("losswatch.sql") / "detect").iterdir()
    if folder.is_dir() and folder.name not in ("detectors", "checks")
)

INDEX = Stage(
    "index",
    folders=("index",),
    inputs=("new_sources", "stored_launches", *RAW),
    outputs=("new_launches", "new_config_facts"),
)
LINK = Stage(
    "link",
    folders=("link",),
    inputs=(
        *("sources", "launches", "config_facts", "raw_progress", "overrules"),
        *("earlier_runs", "earlier_attempts", "earlier_marks"),
    ),
    outputs=("probed_launches", "pieces", "run_processes", "attempt_configs", "run_index", "run_marks", "files"),
)
SCHEDULE = Stage(
    "schedule",
    folders=("schedule",),
    inputs=(
        *("sources", "pieces", "attempt_configs", "run_index", "linked_files"),
        *("stored_runs", "placed_runs", "moved_shards"),
    ),
    outputs=("due_runs", "model_tasks", "stale_shards", "index_runs", "files", "troubles"),
)
MODEL = Stage(
    "model",
    folders=("model",),
    inputs=("pieces", "run_processes", "attempt_configs", "run_index", *RAW),
    outputs=(
        *("runs", "attempts", "settings", "config", "steps", "validations", "events"),
        *("attempt_options", "attempt_starts"),
    ),
    enums=("run_id", "path"),
)
DETECT = Stage(
    "detect",
    folders=_DETECT_MODELS,
    inputs=MODEL.outputs,
    outputs=("changes", "findings", "profiles", "run_profiles", "outlooks", "score_curves"),
    enums=("run_id",),
)
FLEET = Stage(
    "fleet",
    folders=("fleet/peers", "fleet/speed", "fleet/causes", "fleet/forecasts", "detect/findings"),
    inputs=(
        *("modelled_runs", "run_index", "run_findings", "run_profiles", "profiles"),
        *("outlooks", "score_curves", "files"),
        *("attempts", "settings", "config", "steps", "validations", "events", "changes"),
    ),
    outputs=(
        *("runs", "attempt_outcomes", "labels", "findings", "shared_causes"),
        *("forecasts", "silences", "timed_gains", "baselines"),
    ),
)
TRIAGE = Stage(
    "triage",
    folders=("triage",),
    inputs=(
        *("runs", "attempt_outcomes", "files", "all_findings", "shared_causes"),
        *("earlier_files", "earlier_findings", "earlier_runs", "earlier_sightings"),
    ),
    outputs=("findings", "incidents", "sightings"),
)
# What `losswatch forget` erases, and by which digests a later ingest knows it again.
FORGET = Stage(
    "forget",
    folders=(*LINK.folders, "forget"),
    inputs=(*LINK.inputs, "erased", "keyed_sources", "forgotten_keys"),
    outputs=("run_launches", "launch_keys", "recognised_launches", "emptied_sources", "files"),
)
# `losswatch check`, which takes configs for the one attempt of runs that have not started.
CHECK = Stage("check", ("proposals", "model/configs", "detect/configs"), (), ("config_problems", "check_report"))
STAGES = (INDEX, LINK, SCHEDULE, MODEL, DETECT, FLEET, TRIAGE)
