"""The ways in which teams lay their logs out. Each function adds some runs to a tree, under a folder of their own.

All of them draw on the same few start times, seeds and model paths, so runs of different layouts are alike too.
"""

from datetime import timedelta

from tests.linking.jobs import SAVE

HOUR = timedelta(hours=1)
CLOCKED = ("marian", "opennmt-py")
ANY = (*CLOCKED, "opennmt-tf")


def sweep_in_folders(tree, top):
    """Runs with one seed and start time, each with a validation log, pre-empted now and then."""
    toolkit, start = tree.pick(ANY), tree.start()
    for number in range(tree.between(2, 12)):
        model = tree.model(toolkit, rate=number + 1)
        tree.train(model, start, lambda job, number=number: f"{top}/lr{number}/train.log", valid_log=True)


def sweep_in_one_folder(tree, top):
    toolkit, start = tree.pick(ANY), tree.start()
    for number in range(tree.between(2, 14)):
        model = tree.model(toolkit, f"ck/{top}-{number}/model")
        tree.train(model, start, lambda job, number=number: f"{top}/train-{number}.log", valid_log=True)


def containers(tree, top):
    toolkit = tree.pick(ANY)
    for number in range(tree.between(2, 12)):
        model = tree.model(toolkit, "/opt/ml/model", data=tree.pick(["corpus", f"d{number}"]))
        tree.train(model, tree.start(), lambda job, number=number: f"{top}/e{number}/job{job}.log")
        tree.perhaps_hide(f"{top}/e{number}/job{tree.between(0, 1)}.log")


def slurm_array(tree, top):
    """One folder of logs and one relative model path. The dumps differ, or else the files' task numbers do."""
    toolkit, start, differs = tree.pick(ANY), tree.start(), tree.pick(["data", "seed", "rate"])
    wait = tree.pick([0, 10, 200])
    for task in range(tree.between(2, 14)):
        own = {"data": f"lang{task}", "seed": task, "rate": task + 1}
        key = "data" if toolkit == "opennmt-tf" and differs == "seed" else differs
        model = tree.model(toolkit, **{key: own[key]})
        name = "slurm-{0}_{1}.out" if toolkit == "opennmt-py" else "slurm-{0}{1:02}.out"
        queued = start + tree.between(0, wait) * HOUR / 60
        tree.train(model, queued, lambda job, task=task, name=name: f"{top}/{name.format(7000 + job, task)}")
        tree.perhaps_hide(f"{top}/{name.format(7000 + tree.between(0, 1), task)}")


def copied_folders(tree, top):
    """`cp -r base ft-x`, after which training goes on in each copy with other data."""
    base = tree.model(tree.pick(["marian", "opennmt-tf"]), planned=1500)
    end = tree.train(base, tree.start(), lambda job: f"{top}/base/train.log", valid_log=True)
    for number in range(tree.between(1, 4)):
        folder, start = f"{top}/ft-{number}", end + (number + 2) * HOUR
        tree.at(start - HOUR, tree.copy, f"{top}/base", folder)
        branch = tree.branch(base, data=f"domain{number}", planned=3000)
        tree.train(branch, start, lambda job, folder=folder: f"{folder}/train.log", 1500, valid_log=True)


def fine_tunes(tree, top):
    """Of one checkpoint, in its folder or in their own. Some crash before their first save."""
    base = tree.model("opennmt-py", f"ck/{top}/base", planned=1500)
    end, apart = tree.train(base, tree.start(), lambda job: f"{top}/base.log"), tree.pick([False, True])
    for number in range(tree.between(1, 5)):
        name = f"{top}/ft-{'abcde'[number]}"
        branch = tree.branch(base, path=f"ck/{name}", planned=3000)
        path, start = f"{name}/train.log" if apart else f"{name}.log", end + tree.between(1, 3) * HOUR
        if not apart and tree.pick([False, True]):
            config = f"save_model: {branch.path}\ntrain_from: {base.path}_step_1500.pt\ntrain_steps: 3000\n"
            tree.at(start, tree.append, f"{name}.yaml", config)
        if tree.pick([False, True]):
            tree.write(path, tree.jobs.run(branch, start, 1500, 1800, base.path, fails=True))
        else:
            tree.train(branch, start, lambda job, path=path: path, 1500, loads=base.path)


def rotated(tree, top):
    """Logs in one folder that logrotate cuts at the same moments, perhaps into its `olddir`."""
    toolkit, start, old = tree.pick(ANY), tree.start(), tree.pick(["", "", "old/", "archive/"])
    for name in "abcd"[: tree.between(1, 4)]:
        model = tree.model(toolkit, f"ck/{top}-{name}", level=tree.pick([2.0, 3.0]))
        tree.write(f"{top}/{name}.log", tree.jobs.run(model, start, 0, model.planned))
        for number, minutes in enumerate((3.5, 17.5)):
            tree.at(
                start + timedelta(minutes=minutes),
                tree.move,
                f"{top}/{name}.log",
                f"{top}/{old}{name}.log.{2 - number}",
            )
    if tree.pick([False, True]):
        tree.expiring.append(f"{top}/{old}a.log.2")


def crash_loop(tree, top):
    model, start, own_files = tree.model(tree.pick(CLOCKED)), tree.start(), tree.pick([False, True])
    jobs = [(0, 1000), *[(1000, 1000)] * tree.between(1, 60), (1000, model.planned)]
    for number, (first, last) in enumerate(jobs):
        messages = tree.jobs.run(model, start, first, last, fails=first == last)
        start = tree.write(f"{top}/slurm-{800 + number * own_files}.out", messages) + HOUR / 20


def dated_folders(tree, top):
    toolkit, prefix = tree.pick(ANY), tree.pick(["/data/", ""])
    for number in range(tree.between(1, 4)):
        model = tree.model(toolkit, f"{prefix}ck/{top}-{number}")
        folders = f"{top}/outputs/2024-03-{{:02}}/09-00-{number:02}/train.log"
        tree.train(model, tree.start(), lambda job, folders=folders: folders.format(job + 1), pause=tree.pick([1, 800]))


def late_or_missing_logs(tree, top):
    model = tree.model(tree.pick(ANY))
    tree.train(model, tree.start(), lambda job: f"{top}/job{job}.log", jobs=3)
    tree.perhaps_hide(f"{top}/job{tree.between(0, 1)}.log", chance=1)


def starts_that_fail_together(tree, top):
    start = tree.start()
    for number in range(tree.between(2, 12)):
        model = tree.model("opennmt-py", f"ck/{top}-{number}")
        first = tree.pick([0, SAVE])
        tree.write(f"{top}/{number}/train.log", tree.jobs.run(model, start, first, first, fails=True))


def tries_into_one_path(tree, top):
    """Each starts from scratch and writes over the last, in one log or in its own."""
    toolkit, start, own_files = tree.pick(CLOCKED), tree.start(), tree.pick([False, True])
    for number in range(tree.between(2, 4)):
        model, path = tree.model(toolkit), f"{top}/train{number * own_files}.log"
        start = tree.train(model, start, lambda job, path=path: path, valid_log=True) + HOUR


def backups(tree, top):
    """A copy of the folder is made in mid-run, and only the original goes on."""
    model, start = tree.model(tree.pick(ANY)), tree.start()
    tree.train(model, start, lambda job: f"{top}/run/train.log", valid_log=True)
    tree.at(start + timedelta(minutes=tree.between(2, 90)), tree.copy, f"{top}/run", f"{top}/backup")


def stderr_beside_the_log(tree, top):
    toolkit, start = tree.pick(CLOCKED), tree.start()
    for number in range(tree.between(1, 5)):
        model = tree.model(toolkit, f"ck/{top}-{number}")
        paths = (f"{top}/exp{number}/train.log", f"{top}/slurm/slurm-{{}}{number}.out")
        tree.train(model, start, lambda job, paths=paths: [path.format(900 + job) for path in paths])


LAYOUTS = (
    *(sweep_in_folders, sweep_in_one_folder, containers, slurm_array, copied_folders, fine_tunes, rotated, crash_loop),
    *(dated_folders, late_or_missing_logs, starts_that_fail_together, tries_into_one_path, backups),
    stderr_beside_the_log,
)
