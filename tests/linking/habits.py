"""More layouts, which come of teams' tools and habits. Each docstring gives the true runs."""

from datetime import timedelta

from tests.linking.jobs import MINUTE
from tests.linking.layouts import HOUR

TOOLKITS = ("marian", "opennmt-py", "opennmt-tf", "eole")
PAIRS = ("deen", "fren", "csen")


def _job(tree, path, model, start, first, last, loads=None, **options):
    """Writes one process, and returns a time a little after its end."""
    return tree.write(path, tree.jobs.run(model, start, first, last, loads, **options)) + 5 * MINUTE


def _word(tree):
    return "".join(tree.draw.choices("bcdfghjklmnpqrstvwxz2456789", k=8))


def _pairs(tree, path):
    toolkit = tree.pick(TOOLKITS)
    return {pair: tree.model(toolkit, path.format(pair), data=pair, level=2 + n / 2) for n, pair in enumerate(PAIRS)}


def tracker_folders(tree, top):
    """W&B gives each process a folder with a random name. One run for each relative model path."""
    for model in _pairs(tree, f"{top}/models/{{}}/model").values():
        tree.train(
            model,
            tree.start(),
            lambda job: f"{top}/wandb/run-20240301_0{job}1500-{_word(tree)}/files/output.log",
            jobs=3,
        )


def pod_logs(tree, top):
    """Kubernetes names a folder after the job and the pod. One run for each job, though all save to /output."""
    for pair, model in _pairs(tree, "/output/model").items():
        tree.train(
            model, tree.start(), lambda _, pair=pair: f"{top}/pods/train-{pair}-{_word(tree)[:5]}/trainer/0.log", jobs=2
        )


def folders_by_host(tree, top):
    """Logs are collected by host, and a job comes back on any. One run for each relative model path."""
    for model in _pairs(tree, f"exp/{top}-{{}}/model").values():
        tree.train(
            model, tree.start(), lambda _: f"{top}/{tree.pick(['ada', 'bohr', 'curie'])}/job-{_word(tree)}.log", jobs=3
        )


def ensemble_loop(tree, top):
    """A job trains three seeds in turn, is pre-empted in the second, and loops again. Three runs."""
    toolkit = tree.pick(TOOLKITS)
    one, two, three = (tree.model(toolkit, f"ens/seed{seed}/model", seed=seed) for seed in (1, 2, 3))
    first, second = f"{top}/slurm-5001.out", f"{top}/slurm-5002.out"
    now = _job(tree, first, two, _job(tree, first, one, tree.start(), 0, 3000), 0, 1200)
    if toolkit in ("marian", "opennmt-tf"):  # These find that there is nothing to do. For the others, the script does.
        now = _job(tree, second, one, now, 3000, 3000)
    _job(tree, second, three, _job(tree, second, two, now, 1000, 3000), 0, 3000)


def one_nohup_file(tree, top):
    """Two experiments take turns on one GPU, and append to nohup.out. Two runs."""
    toolkit, now = tree.pick(TOOLKITS), tree.start()
    models = [tree.model(toolkit, f"{name}/model", level=level) for name, level in (("base", 2.0), ("big", 1.5))]
    for first, last in ((0, 1100), (1000, 1300), (1000, 3000)):
        for model in models:
            now = _job(tree, f"{top}/nohup.out", model, now, first, last)


def stages_in_one_log(tree, top):
    """A script trains to the end, then fine-tunes into another model, which may die before it saves. Two runs."""
    base = tree.model(tree.pick(TOOLKITS), "base/model")
    tuned = tree.branch(base, path="tuned/model", data="medical", planned=4000)
    now = _job(tree, f"{top}/pipeline.log", base, tree.start(), 0, 3000)
    _job(tree, f"{top}/pipeline.log", tuned, now, 3000, tree.pick([3300, 4000]), base.path)


def extended_later(tree, top):
    """A finished run gets more steps six weeks later, in its log or in another. One run."""
    model = tree.model(tree.pick(TOOLKITS))
    now = _job(tree, f"{top}/train.log", model, tree.start(), 0, 3000)
    model.planned = 4000
    _job(tree, f"{top}/{tree.pick(['train', 'more'])}.log", model, now + timedelta(weeks=6), 3000, 4000)


def rolled_back(tree, top):
    """A run is taken back three checkpoints with a lower rate, then pre-empted below its old last step. One run."""
    model = tree.model(tree.pick(TOOLKITS))
    now = _job(tree, f"{top}/train.log", model, tree.start(), 0, 2600, fails=True)
    model.rate /= 2
    now = _job(tree, f"{top}/lower-rate.log", model, now, 1000, 1700)
    _job(tree, f"{top}/again.log", model, now, 1500, 3000)


def set_aside(tree, top):
    """`mv exp exp.old`, a fresh start in exp, and later each is resumed where it now lies. Two runs."""
    old = tree.model(tree.pick(TOOLKITS))
    new = tree.model(old.toolkit, rate=0.001, level=1.5)
    now = _job(tree, f"{top}/exp/1.log", old, tree.start(), 0, 1200)
    tree.at(now, tree.move, f"{top}/exp/1.log", f"{top}/exp.old/1.log")
    now = _job(tree, f"{top}/exp/1.log", new, now + MINUTE, 0, 1100)
    _job(tree, f"{top}/exp/2.log", new, _job(tree, f"{top}/exp.old/2.log", old, now, 1000, 3000), 1000, 3000)


def truncated_on_requeue(tree, top):
    """Numbered folders of one recipe. In one, the requeued job wrote over its log before any night. A run a folder."""
    toolkit, start, name = tree.pick(TOOLKITS), tree.start(), tree.pick(["seed{}", "{}", "run_100{}", "2024030{}"])
    dead, requeued = (tree.model(toolkit, seed=seed, level=1.5 + seed / 2) for seed in (1, 2))
    now = _job(tree, f"{top}/{name.format(1)}/train.log", dead, start, 0, tree.pick([1700, 3000]))
    _job(tree, f"{top}/{name.format(2)}/train.log", requeued, now + HOUR, 1000, 3000)


def multirun(tree, top):
    """Hydra's multirun/DATE/TIME/N, launched again after a pre-emption. One run for each N."""
    toolkit, start = tree.pick(TOOLKITS), tree.start()
    for number in range(3):
        model = tree.model(toolkit, rate=0.0001 * (number + 1))
        _job(tree, f"{top}/multirun/2024-03-01/09-00-00/{number}/train.log", model, start, 0, 1200)
        _job(tree, f"{top}/multirun/2024-03-01/14-30-00/{number}/train.log", model, start + HOUR, 1000, 3000)


def moved_to_another_disk(tree, top):
    """The experiments move from /scratch to /project between two jobs. One run a folder."""
    for pair, model in _pairs(tree, f"/scratch/{top}/{{}}/model").items():
        now = _job(tree, f"{top}/{pair}/slurm-101.out", model, tree.start(), 0, 1200)
        model.path = model.path.replace("/scratch", "/project/mt")
        _job(tree, f"{top}/{pair}/slurm-202.out", model, now, 1000, 3000)


def path_spelled_anew(tree, top):
    """The first job names its model by a relative path, and the next by ./ or in full. One run a model."""
    for pair, model in _pairs(tree, "models/{}/model").items():
        now = _job(tree, f"{top}/logs/{pair}-a.log", model, tree.start(), 0, 1200)
        model.path = tree.pick(["./", f"/home/mt/{top}/", "../"]) + model.path
        _job(tree, f"{top}/logs/{pair}-b.log", model, now, 1000, 3000)


def scratch_of_each_job(tree, top):
    """Each job copies the model to its own /tmp/JOB, and trains it there. One run a folder."""
    for number, (pair, model) in enumerate(_pairs(tree, "").items()):
        now = tree.start()
        for job, (first, last) in enumerate(
            ((0, 1200), (1000, 2100), (2000, 3000)), 771200 + 10 * number + 100 * len(tree.tops)
        ):
            model.path = f"/tmp/{job}/model"
            now = _job(tree, f"{top}/{pair}/slurm-{job}.out", model, now, first, last)


def chain_of_transfers(tree, top):
    """A multilingual model, a language's from it, and a domain's from that, each in its folder. Three runs."""
    model = tree.model(tree.pick(TOOLKITS[1:]), f"/models/{top}/multi/model")
    now = tree.train(model, tree.start(), lambda job: f"{top}/multi/{job}.log")
    for name in ("deen", "legal"):
        parent = model
        model = tree.branch(parent, path=f"/models/{top}/{name}/model", data=name, planned=parent.planned + 1500)
        now = tree.train(
            model, now + MINUTE, lambda job, name=name: f"{top}/{name}/{job}.log", parent.planned, loads=parent.path
        )


def tuned_while_it_trains(tree, top):
    """A fine-tune leaves from the latest checkpoint of a run that goes on, and is later resumed. Two runs."""
    base, start = tree.model(tree.pick(TOOLKITS[1:]), "base/model"), tree.start()
    tuned = tree.branch(base, path="tuned/model", data="news")
    now = _job(tree, f"{top}/slurm-11.out", base, start, 0, 2200)
    _job(tree, f"{top}/slurm-12.out", tuned, start + 12 * MINUTE, 1000, tree.pick([1300, 2300]), base.path)
    _job(tree, f"{top}/slurm-13.out", base, now + 10 * MINUTE, 2000, 3000)


def numbered_on_restart(tree, top):
    """A wrapper renames NAME.log to NAME.log.N before each restart. One run a name, all with one model path."""
    for pair, model in _pairs(tree, "model/model").items():
        now, log = tree.start(), f"{top}/logs/{pair}.log"
        for job, (first, last) in enumerate(((0, 1200), (1000, 2000), (2000, 3000))):
            if job:
                tree.at(now - MINUTE, tree.move, log, f"{log}.{job}")
            now = _job(tree, log, model, now, first, last)


def named_jobs_in_one_folder(tree, top):
    """Grid Engine's NAME.oJOB in the home folder, from working folders with one relative model path. One run a name."""
    for number, (pair, model) in enumerate(_pairs(tree, "model/model").items()):
        tree.train(model, tree.start(), lambda job, name=f"{pair}.o88{number}": f"{top}/train_{name}{job}1", jobs=3)


def smoke_test(tree, top):
    """While a run waits in the queue, its config is tried from scratch for a few steps, with no save. Two runs."""
    model = tree.model(tree.pick(TOOLKITS))
    now = _job(tree, f"{top}/slurm-1.out", model, tree.start(), 0, 1200)
    now = _job(
        tree, f"{top}/debug.log", tree.model(model.toolkit, "/tmp/debug/model", planned=200, level=3.0), now, 0, 200
    )
    _job(tree, f"{top}/slurm-2.out", model, now, 1000, 3000)


def archived_logs(tree, top):
    """Old logs are moved to logs/old, and the resume is written beside the model. One run an experiment."""
    for pair, model in _pairs(tree, "model/model").items():
        now = _job(tree, f"{top}/{pair}/logs/old/first.log", model, tree.start(), 0, 1200)
        _job(tree, f"{top}/{pair}/train.log", model, now, 1000, 3000)


HABITS = (
    tracker_folders,
    pod_logs,
    folders_by_host,
    ensemble_loop,
    one_nohup_file,
    stages_in_one_log,
    extended_later,
    rolled_back,
    set_aside,
    truncated_on_requeue,
    multirun,
    moved_to_another_disk,
    path_spelled_anew,
    scratch_of_each_job,
    chain_of_transfers,
    tuned_while_it_trains,
    numbered_on_restart,
    named_jobs_in_one_folder,
    smoke_test,
    archived_logs,
)
