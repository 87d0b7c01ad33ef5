"""The rules that OpenNMT-py shares with Eole, which has the same training options under a section of their own."""

from collections.abc import Iterator
from dataclasses import dataclass

from losswatch.checking.common import inert, missing
from losswatch.checking.config import Config, Rule
from losswatch.checking.problems import EDITS, Edit, Problem, move, put, remove

_OPTIMIZER = ("optim", "learning_rate", "decay_method", "warmup_steps", "learning_rate_decay", "max_grad_norm")
_SUBWORDS = ("sentencepiece", "bpe")
TOKENIZERS = (*_SUBWORDS, "onmt_tokenize", "huggingface_tokenize")
# Recipes for a corpus that is prepared beforehand often set options of these transforms, and leave the transforms out.
_OPTIONAL = (*_SUBWORDS, "onmt_tokenize", "filtertoolong", "bart", "switchout", "tokendrop", "tokenmask")
_DIVIDES = "crashes with a division by zero"


def corpora(config: Config) -> list[str]:
    """The sections that hold a corpus, such as data.valid."""
    keys = (key for key in config.under("data") if config.catalogue.find(key))
    return list(dict.fromkeys(key.rpartition(".")[0] for key in keys))


def transforms(config: Config) -> dict[str, list[str]]:
    """Each corpus with its transforms. Its own list replaces the one at the top level, even if it is empty."""
    own = {corpus: f"{corpus}.transforms" for corpus in corpora(config)}
    return {corpus: config.items(key if key in config.given else "transforms") for corpus, key in own.items()}


def shared_embeddings(config: Config, key: str) -> Iterator[Problem]:
    vocabularies = {config.get("src_vocab"), config.get("tgt_vocab")} - {None}
    if config.on(key) and len(vocabularies) == 2 and not config.on("share_vocab"):
        summary = (
            f"{key} gives both languages one embedding matrix, and share_vocab is off. "
            "Training crashes if the vocabularies differ in size. If not, it ties unrelated words."
        )
        advice = f"Build one vocabulary with share_vocab: true, or {EDITS}."
        yield Problem("conflicting_options", "warning", key, summary, (remove(key),), advice)


@dataclass(frozen=True)
class Family:
    training: str  # What comes before the name of a training option.
    inherits: bool  # Under train_from, it takes every option that the config leaves out from the checkpoint.
    transform_option: str  # The key of a transform's option, with {transform} and {name}.

    @property
    def rules(self) -> tuple[Rule, ...]:
        return (self.required, self.schedules, self.idle_transforms, self.idle_training)

    @property
    def positive(self) -> dict[str, tuple[str, object]]:
        options: dict[str, tuple[str, object]] = {
            "accum_count": ("crashes before the first step", [1]),
            "valid_steps": (_DIVIDES, 10000),
            "bucket_size": ("reads the corpus into RAM without end, and makes no step", 262144),
        }
        return {self.training + name: fate for name, fate in options.items()} | {"report_every": (_DIVIDES, 50)}

    def resumes(self, config: Config) -> bool:
        return config.on(f"{self.training}train_from")

    def companions(self, config: Config, edits: tuple[Edit, ...]) -> Iterator[Edit]:
        """Unless reset_optim says otherwise, a resumed run takes these options from its checkpoint."""
        reset = f"{self.training}reset_optim"
        changed = {edit.key.removeprefix(self.training) for edit in edits}
        if self.resumes(config) and config.get(reset) in ("none", "states") and changed.intersection(_OPTIMIZER):
            yield put(reset, "all" if "optim" in changed else "keep_states")

    def required(self, config: Config) -> Iterator[Problem]:
        if config.dumped or config.get("data"):
            return
        sections = corpora(config)
        whole = bool(sections) or any(map(config.on, ("src_vocab", "save_data")))
        if not set(sections) - {"data.valid"}:
            what = "a section with a training corpus, which has a name, a path_src and a path_tgt"
            yield missing(config, "data", what, whole)
            return
        for corpus in sections:
            outer, _, name = corpus.rpartition(".")
            if outer in sections:
                refuses = config.trainer.refuses_unknown(config.release)
                verb = "refuses it" if refuses else "ignores it in silence"
                summary = f"The corpus {name} is indented under {outer}, where {config.title} {verb}."
                outcome, edits = "refused" if refuses else "warning", (move(corpus, f"data.{name}"),)
                yield Problem("misplaced_option", outcome, config.under(corpus)[0], summary, edits)
            elif not config.on(f"{corpus}.path_src") and not config.on(f"{corpus}.path_txt"):
                yield missing(config, f"{corpus}.path_src", "the corpus's source file")
        if "src_vocab" not in config.given:
            yield missing(config, "src_vocab", "the source vocabulary")
        elif not config.on("tgt_vocab") and not config.on("share_vocab"):
            yield missing(config, "tgt_vocab", "the target vocabulary, or set share_vocab: true")
        if any(map(config.on, ("both_embeddings", "src_embeddings", "tgt_embeddings"))):
            needs = {"embeddings_type": "GloVe or word2vec", "save_data": "a prefix for the prepared embeddings"}
            yield from (missing(config, key, what) for key, what in needs.items() if not config.on(key))
        used = {name for names in transforms(config).values() for name in names}
        for transform in [] if self.resumes(config) else used.intersection(_SUBWORDS):
            if not config.on(key := self.transform_option.format(transform=transform, name="src_subword_model")):
                yield missing(config, key, f"the model of the {transform} transform", outcome="fails")
        if config.changed("n_sample") and config.number("n_sample"):
            summary = f"With n_sample set, {config.title} writes that many examples and exits without training."
            advice = f"{EDITS}, and give n_sample on the command line when you build the vocabulary."
            yield Problem("conflicting_options", "fails", "n_sample", summary, (put("n_sample", 0),), advice)

    def schedules(self, config: Config) -> Iterator[Problem]:
        steps = f"{self.training}dropout_steps"
        stages = len(config.items(steps))
        for key in (f"{self.training}dropout", f"{self.training}attention_dropout"):
            values = config.items(key)
            if stages and values and len(values) != stages and config.release >= (1,):
                summary = f"{key} lists {len(values)} and {steps} {stages}. {config.title} refuses that."
                edit = put(key, (values + values[-1:] * stages)[:stages])
                advice = f"Give one value for each step in {steps}: {EDITS}."
                yield Problem("conflicting_options", "refused", key, summary, (edit,), advice)
        warmup, method = f"{self.training}warmup_steps", config.get(f"{self.training}decay_method") or ""
        if method.startswith("noam") and config.get(warmup) == "0":
            summary = f"{warmup} is 0, so under {method} decay {config.title} {_DIVIDES}."
            yield Problem("invalid_value", "fails", warmup, summary, (put(warmup, 4000),))
        if config.given.get(kept := f"{self.training}keep_checkpoint") == "0":
            summary = f"{kept} is 0, so {config.title} saves no checkpoint at all."
            yield Problem("invalid_value", "critical", kept, summary, (put(kept, -1),), f"{EDITS} to keep them all.")
        update, reset = f"{self.training}update_vocab", f"{self.training}reset_optim"
        if config.on(update) and not self.resumes(config):
            summary = (
                f"{update} changes the vocabulary of a checkpoint, so {config.title} refuses it without train_from."
            )
            advice = f"Set {self.training}train_from, or {EDITS}."
            yield Problem("conflicting_options", "refused", update, summary, (put(update, False),), advice)
        elif config.on(update) and config.get(reset) not in ("states", "all"):
            summary = f"{config.title} refuses {update} unless {reset} is states or all."
            yield Problem("conflicting_options", "refused", update, summary, (put(reset, "states"),))

    def idle_transforms(self, config: Config) -> Iterator[Problem]:
        by_corpus = transforms(config)
        if not config.written or not by_corpus or "$" in "".join(config.items("transforms")):
            return
        if self.inherits and self.resumes(config) and "transforms" not in config.given:
            return
        used = {name for names in by_corpus.values() for name in names}
        idle: dict[str, list[str]] = {}
        for key in config.given:
            entry = config.catalogue.entries.get(key)
            if entry and entry.needs and not used.intersection(entry.needs.split()):
                idle.setdefault(entry.needs, []).append(key)
        for needs, keys in idle.items():
            transform = self._likeliest(config, needs.split())
            # Validation data is tokenized like the rest, and never filtered.
            targets = [one for one in by_corpus if one != "data.valid" or not transform.startswith("filter")]
            lists = {f"{one}.transforms": by_corpus[one] for one in targets}
            if not config.given.keys() & lists.keys() and len(targets) == len(by_corpus):
                lists = {"transforms": config.items("transforms")}
            first = transform in TOKENIZERS
            edits = [put(key, [transform, *names] if first else [*names, transform]) for key, names in lists.items()]
            because = f"no corpus has the {transform} transform"
            if hidden := transform in config.items("transforms"):
                because += ": a corpus's own list of transforms replaces the one at the top level"
            severity = "info" if transform in _OPTIONAL and not hidden else "warning"
            has_model = any(key.endswith("subword_model") for key in keys)
            advice = f"Unless the corpus is already in subwords, {EDITS}." if has_model else ""
            edits = [] if transform in _SUBWORDS and not has_model else edits
            yield from inert(config, keys, because, *edits, severity=severity, advice=advice)

    def idle_training(self, config: Config) -> Iterator[Problem]:
        if not config.written:
            return

        def keys(names: str) -> list[str]:
            return [self.training + name for name in names.split()]

        method, optimizer = config.get(f"{self.training}decay_method"), config.get(f"{self.training}optim")
        inherits = self.resumes(config) and (self.inherits or config.get("reset_optim") in ("none", "states"))
        if not inherits and method == "none":
            advice = f"Remove it, or set {self.training}decay_method: noam with a learning_rate of about 2."
            yield from inert(config, keys("warmup_steps"), "decay_method is none", advice=advice)
        if not inherits and method in ("noam", "rsqrt"):
            idle = keys("learning_rate_decay start_decay_steps decay_steps")
            yield from inert(config, idle, f"decay_method is {method}", severity="info")
        if not inherits and optimizer in ("sgd", "adagrad", "adadelta"):
            advice = f"Remove it, or set {self.training}optim: adam with a learning_rate that suits Adam."
            yield from inert(config, keys("adam_beta1 adam_beta2"), f"optim is {optimizer}", advice=advice)
        sections = corpora(config)
        if sections and "data.valid" not in sections:
            advice = "Add a corpus named valid under data, or remove it."
            idle = [*keys("early_stopping"), "valid_metrics"]
            yield from inert(config, idle, "no corpus is named valid", advice=advice)
        elif not config.on(f"{self.training}early_stopping") and not self.resumes(config):
            edit = put(f"{self.training}early_stopping", 4)
            yield from inert(config, keys("early_stopping_criteria"), "early_stopping is 0", edit)
        if not config.on(f"{self.training}lora_layers") and not config.on(f"{self.training}lora_embedding"):
            advice = f"Name the layers to adapt in {self.training}lora_layers, or remove it."
            yield from inert(config, keys("lora_rank lora_alpha lora_dropout"), "lora_layers is empty", advice=advice)
        if not config.on("tensorboard"):
            edit = put("tensorboard", True)
            yield from inert(config, ["tensorboard_log_dir"], "tensorboard is off", edit, severity="info")

    def _likeliest(self, config: Config, needs: list[str]) -> str:
        """Of the transforms that share the options of subwords, the one that the config points to."""
        if named := [name for name in needs if name in config.items("transforms")]:
            return named[0]
        if "onmt_tokenize" in needs and config.changed("src_subword_type"):
            return "onmt_tokenize"
        return "bpe" if "bpe" in needs and (config.get("src_subword_model") or "").endswith("codes") else needs[0]
