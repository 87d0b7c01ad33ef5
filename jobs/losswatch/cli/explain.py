"""`losswatch explain`."""

from typing import Annotated

import typer

from losswatch.cli.context import configured
from losswatch.cli.options import ConfigOption, FormatOption, RunArgument, WarehouseOption
from losswatch.terminal.output import Format, say, write_rows


def explain(
    run: RunArgument,
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    corpus_sentences: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Sentence pairs in the corpus, to count epochs by.")
    ] = None,
    corpus_tokens: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Target tokens in the corpus, to count epochs by.")
    ] = None,
    format: FormatOption = Format.table,
) -> None:
    """Tell one run's story: attempts, changes, findings, batch, epochs and time."""
    from losswatch.analysis.extract import copy_runs, empty_extract
    from losswatch.analysis.records import Record, stored_records
    from losswatch.analysis.story import story
    from losswatch.cli.selection import selected
    from losswatch.terminal.story import print_story

    stories: list[Record] = []
    with selected(run, configured(config, warehouse), whole_file=True) as (snapshot, run_ids):
        for run_id in run_ids:
            with empty_extract() as extract:
                copy_runs(extract, snapshot, [run_id])
                relatives = stored_records(snapshot, "story/relatives", run=run_id)
                told = story(extract, corpus_sentences, corpus_tokens, relatives)
                if format == Format.table:
                    print("\n\n" if stories else "", end="")
                    print_story(told, extract)
            stories.append(told)
            if (corpus_sentences or corpus_tokens) and not any(row["given"] for row in told["epoch_estimates"]):
                unit = "sentences" if corpus_sentences else "tokens"
                say(f"The corpus size was not used: the log of {told['name']} does not give {unit} per update.")
    if format != Format.table:
        write_rows(list(stories[0]), [list(told.values()) for told in stories], format)
