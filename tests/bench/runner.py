"""How `verify` behaves with a cache, with more workers and with more claims, and how much of it cvc5 confirms.

Growth is measured in the CPU time of a whole process and its workers. The rest is wall time, so use an idle machine.
With `--against`, it instead times a cold run beside one by another installation, on the same claims.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

CLAIMS = Path(__file__).parents[2] / "claims"
MODULE = """
from claimbook import claim, given, real

@claim("bound-{k}", expect="{expect}")
def bound():
    x = real("x")
    given(x > 0)
    return x**2 + {k} >= {slope} * x
"""


def cpu_time():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def claimbook(folder, *arguments, clock=perf_counter, python=None):
    """The seconds that a command took, and the lines that it printed, by id. `python` is another installation's."""
    command = [python or sys.executable, *(["-I"] if python else []), "-m", "claimbook", *arguments, "--json"]
    start = clock()
    run = subprocess.run(command, cwd=folder, env=os.environ | {"CLAIMBOOK_CACHE": ".claimbook"}, capture_output=True)
    seconds = clock() - start
    if run.returncode not in (0, 1) or not run.stdout:
        sys.exit(run.stderr.decode())
    if run.returncode:
        print(f"note: `{' '.join(arguments)}` reported failures")
    return seconds, sorted(map(json.loads, run.stdout.splitlines()), key=lambda line: line["id"])


def row(name, figure, target, basis=""):
    print(f"{name:34} {figure:>8}   target {target:12} {basis}", flush=True)


def bundled(folder):
    shutil.copytree(CLAIMS, folder / "claims")
    one, alone = claimbook(folder, "verify", "--jobs=1", "--no-cache")
    two, lines = claimbook(folder, "verify", "--jobs=2")
    row("two workers against one", f"{one / two:.2f}", ">= 1.7", f"{one:.1f} s and {two:.1f} s, {len(lines)} claims")
    row(
        "verdicts that differ between them",
        sum(a["verdict"] != b["verdict"] for a, b in zip(alone, lines, strict=True)),
        "0",
    )
    cached = median(claimbook(folder, "verify")[0] for _ in range(3))
    row("cold against cached", f"{two / cached:.0f}", ">= 20", f"{two:.1f} s and {cached:.2f} s")

    typical = sorted(lines, key=lambda line: line["seconds"])[len(lines) // 2]
    module = typical["place"].rpartition(":")[0]
    with (folder / module).open("a") as edited:
        edited.write("# edited\n")
    seconds, after = claimbook(folder, "verify")
    ran = [line["place"].startswith(f"{module}:") for line in after if not line["cached"]]
    row("claims run after one edit", len(ran), "its own", f"{sum(ran)} in {module}, {seconds:.1f} s")

    _, replays = claimbook(folder, "recheck")
    confirmed = sum(line["confirmed"] for line in replays)
    undecided, contradicted = (sum(len(line[key]) for line in replays) for key in ("undecided", "contradicted"))
    steps = confirmed + undecided + contradicted
    row("solver steps that cvc5 confirms", f"{confirmed / steps:.1%}", ">= 95%", f"{confirmed} of {steps}")
    row("solver steps that it contradicts", contradicted, "0")


def generated(folder, count):
    claims = folder / str(count) / "claims"
    claims.mkdir(parents=True)
    for k in range(1, count + 1):
        expect, slope = ("proved", 1) if k % 2 else ("refuted", k + 2)
        (claims / f"m{k:05}.py").write_text(MODULE.format(k=k, expect=expect, slope=slope))
    cold, *cached = (claimbook(claims.parent, "verify", clock=cpu_time)[0] for _ in range(4))
    return cold, median(cached)


def scale(folder):
    for name, few, many in zip(("cold", "cached"), generated(folder, 200), generated(folder, 2000), strict=True):
        row(f"2,000 claims against 200, {name}", f"{many / few:.1f}", "<= 12", f"{many:.2f} s and {few:.2f} s")


def against(python, paths):
    runs = []
    for each in (None, python):
        start = cpu_time()
        wall, lines = claimbook(".", "verify", "--no-cache", *paths, python=each)
        runs.append((wall, cpu_time() - start, {line["id"]: line["verdict"] for line in lines}))
    walls, cpus, (ours, theirs) = zip(*runs, strict=True)
    for name, (new, old) in (("wall", walls), ("CPU", cpus)):
        row(f"{name} time against the other's", f"{new / old:.2f}", "<= 0.5", f"{new:.1f} s and {old:.1f} s")
    differing = sorted(id for id in ours | theirs if ours.get(id) != theirs.get(id))
    row("verdicts that differ between them", len(differing), "0", " ".join(differing) or f"{len(ours)} claims")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["bundled", "scale"])
    parser.add_argument("--against", metavar="PYTHON", help="the interpreter of another installation")
    parser.add_argument("--claims", nargs="+", default=[CLAIMS], metavar="PATH", help="what both are to verify")
    options = parser.parse_args()
    if options.against:
        against(options.against, options.claims)
    for part in (bundled, scale):
        if options.only == part.__name__ or not (options.only or options.against):
            with TemporaryDirectory() as scratch:
                part(Path(scratch))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    row("largest process, MB", f"{peak:.0f}", "<= 1024")
