"""Short Marian logs with a given validation curve, pace and end."""

from datetime import UTC, datetime, timedelta

NOW = datetime(2025, 3, 1, 12, tzinfo=UTC)


def falling(floor, validations):
    return [round(floor + 2 / (number + 1), 4) for number in range(1, validations + 1)]


def log(losses, *, data="a", ends=NOW, gap=20, pause=0, ending=None, bleu=None, more=0, **options):
    """Five progress lines `gap` seconds apart lead to each validation, which takes `pause`. `more` follow."""
    options = {
        "type": "transformer",
        "cost-type": "ce-mean-words",
        "devices": "[0, 1]",
        "disp-freq": 200,
        "valid-freq": 1000,
        "early-stopping": 0,
        "valid-sets": f"[/data/{data}/dev.src, /data/{data}/dev.tgt]",
        "train-sets": f"[/data/{data}/train.src, /data/{data}/train.tgt]",
        "learn-rate": 0.0001 * (1 + sum(data.encode()) % 97 / 100),
        "seed": round(1e4 * sum(losses)),
    } | {key.replace("_", "-"): value for key, value in options.items()}
    lines = [(0, "[marian] Marian v1.12.0 65bf82ff 2023-02-21 09:56:29 -0800")]
    lines += [(0, f"[config] {key}: {value}") for key, value in sorted(options.items())] + [(0, "Training started")]
    for step in range(200, 1000 * len(losses) + 200 * more + 1, 200):
        at, seen = f"Ep. 1 : Up. {step}", losses[: max(step // 1000, 1)]
        cost = min(losses) - 0.2 + 300 / (step + 100) + options["seed"] / 1e9
        lines.append((gap, f"{at} : Sen. {150 * step:,} : Cost {cost:.8f} : Time {gap}.00s : 60000.00 words/s"))
        if step % 1000 == 0 and step <= 1000 * len(losses):
            stalled = len(seen) - 1 - seen.index(min(seen))
            verdict = f"stalled {stalled} times" if stalled else "new best"
            lines.append((pause, f"[valid] {at} : ce-mean-words : {seen[-1]} : {verdict}"))
            if bleu:
                lines.append((0, f"[valid] {at} : bleu-detok : {bleu - 5 * seen[-1]:.4f} : {verdict}"))
    lines += [(0, ending)] * bool(ending)
    clock, text = ends - timedelta(seconds=sum(wait for wait, _ in lines)), ""
    for wait, line in lines:
        clock += timedelta(seconds=wait)
        text += f"[{clock:%Y-%m-%d %H:%M:%S}] {line}\n"
    return text


def finished(losses, **options):
    return log(losses, ends=NOW - timedelta(days=9), ending="Training finished", **options)
