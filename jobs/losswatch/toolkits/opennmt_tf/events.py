"""The TensorBoard tags of OpenNMT-tf, which writes its scores to a file of their own."""

from losswatch.read.tensorboard import EventFile, Tags

_COLUMNS = {
    "loss": ["loss"],
    "lr": ["optim/learning_rate"],
    "src_tok_s": ["words_per_sec/source", "words_per_sec/features"],
    "tgt_tok_s": ["words_per_sec/target", "words_per_sec/labels"],
    "updates_per_second": ["steps_per_sec", "global_step/sec"],
    "grad_norm": ["gradients/global_norm", "optim/global_norm/gradient_norm"],
}


def recognise(file: EventFile) -> Tags | None:
    tags = set(file.tags)
    if tags & {*_COLUMNS["src_tok_s"], *_COLUMNS["tgt_tok_s"]} or tags >= {"steps_per_sec", "optim/learning_rate"}:
        return Tags(_COLUMNS)
    if "metrics/loss" in tags and (file.folder == "eval" or "metrics/perplexity" in tags):
        return Tags(metrics=file.under("metrics/"))
    # Any TensorFlow 1 estimator writes `loss` to eval/. OpenNMT-tf's scorers, or the embeddings in its graph, tell.
    scorers = file.under("external_evaluation/")
    if scorers or (file.folder == "eval" and b"/w_embs" in file.data):
        return Tags(metrics={tag: tag.lower() for tag in tags if "/" not in tag} | scorers)
    return None
