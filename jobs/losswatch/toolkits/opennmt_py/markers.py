"""The marker lines of OpenNMT-py. Eole and Lua OpenNMT print many of the same."""

from losswatch.read.lines import COUNT
from losswatch.read.rules import Phase, Rule

_CHECKPOINT = rf"(?P<detail>[^\n]*?step_(?P<step>{COUNT})(?:\.pt)?/?\s*$|[^\n]+)"
_OVERRIDE = r"Option: {} ?, value: {},? overr?iding model"

# Sentences and vocabulary entries are arbitrary text.
FREE_TEXT = Rule(None, r"\b(?:SENT|PRED|GOLD) \d+: |The first \d+ tokens of the vocabs")
RULES = [
    FREE_TEXT,
    # On a resume, Eole and `override_opts` list the options that differ from the checkpoint's.
    Rule(None, _OVERRIDE.format("batch_size", r"(?P<batch_size>\d+)")),
    Rule(None, _OVERRIDE.format("batch_type", r"(?P<batch_type>\w+)")),
    Rule(None, _OVERRIDE.format("accum_count", r"\[(?P<accumulation>\d+)\]")),
    Rule(None, _OVERRIDE.format("train_steps", r"(?P<train_steps>\d+)")),
    Rule(
        "corpus_pass",
        rf"\* (?P<detail>[^\s:]+): (?P<number>{COUNT})\s*$",
        training=True,
        lead=r"(?:\t|#\d{3}|    )",
        stamp_above=True,
    ),
    Rule("filtered", rf"\* FilterTooLongStats\(filtered=(?P<number>{COUNT})"),
    Rule("save", r"Saving checkpoint to '(?P<detail>[^'\n]+)"),
    Rule("save", rf"Saving checkpoint {_CHECKPOINT}"),
    Rule(
        "shard",
        rf"Loading (?:train )?dataset from (?P<detail>[^\n]*?train[.\d]*\.pt)"
        rf"(?:, number of examples: (?P<number>{COUNT}))?",
    ),
    Rule("validation", r"valid stats calculation|Loading valid dataset|Loading dataset from [^\n]*valid[.\d]*\.pt"),
    Rule("corpus_pass", r"Loading ParallelCorpus\((?P<detail>[^,\n]*)"),
    # The size in this warning is as often the validation batch's.
    Rule(
        None,
        r"The batch will be filled until we reach \d+, ?its size may exceed \d+ tokens",
        facts={"batch_type": "tokens"},
    ),
    Rule("start", r"Missing transforms field for \S+ data|Parsed \d+ corpora from -data", Phase.OPTIONS),
    Rule("start", r"Loading train and validate data from|Loading data from '", Phase.OPTIONS),
    Rule("resume", rf"Loading (?:checkpoint|metadata) from {_CHECKPOINT}", Phase.OPTIONS),
    Rule("resume", r"Loading (?:model )?from checkpoint at (?P<detail>[^\n]+)"),
    Rule("header", r"Get special vocabs from Transforms|INFO\]  Starting process pid: ", training=True),
    Rule("header", r"Building model\.\.\.", Phase.BUILD),
    Rule("header", rf"\* number of parameters: (?P<parameters>{COUNT})", training=True),
    # Up to 1.2, the vocabulary sizes are the first thing that a fresh start prints.
    Rule("header", r"\* src vocab size = (?P<src_vocab_size>\d+)", Phase.BUILD),
    Rule(None, r"Non quantized layer compute is (?P<precision>[bf][fp]\d\d)"),
    Rule(None, r"\* tgt vocab size = (?P<tgt_vocab_size>\d+)"),
    Rule(
        "header",
        r"\* vocabulary size[.:] source = (?P<src_vocab_size>\d+); target = (?P<tgt_vocab_size>\d+)",
        Phase.OPTIONS,
    ),
    Rule(None, r"\* number of train(?:ing)? sentences[.:] (?P<train_examples>\d+)"),
    Rule(None, r"\* maximum batch size[.:] (?P<batch_size>\d+)", facts={"batch_type": "sents"}),
    Rule(None, r"\* batch size: (?P<batch_size>\d+)\s*$"),
    Rule(None, r"\* number of epochs: (?P<epochs>\d+), starting from Epoch (?P<first_epoch>\d+)"),
    Rule("header", r"Starting training on GPU: \[(?P<device_list>[\d, ]+)\]", Phase.LOOP, training=True),
    Rule(
        "header", r"Starting training on CPU, could", Phase.LOOP, training=True, facts={"cpu": "true", "devices": "1"}
    ),
    Rule(
        "loop_start",
        r"Start training loop (?:and validate every (?P<valid_every>\d+) steps|without validation)",
        Phase.LOOP,
        training=True,
    ),
    Rule("loop_start", r"Start training\.\.\.", Phase.LOOP),
    Rule("lr_decay", r"Decaying learning rate to"),
    Rule("skipped_batch", rf"Step (?P<step>{COUNT}), cuda OOM - batch removed"),
    Rule("skipped_batch", rf"At step (?P<step>{COUNT}), we removed a batch"),
    Rule("skipped_batch", rf"(?:Step (?P<step>{COUNT})\b[^\n]{{0,40}})?CUDA OOM"),
    Rule("overflow", r"Gradient overflow\. +Skipping step"),
    Rule("early_stopping", r"Training finished after [^\n]*Early Stop!|Early Stop!"),
    Rule(
        "header",
        r"Counter vocab from|Counters? src:|PRED (?:AVG )?SCORE|Translating shard|Extracting features\.\.\.",
        training=False,
    ),
    Rule("header", r"Loading data into the model", training=False),
]
