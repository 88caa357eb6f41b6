"""How the book's build grows with the number of claims, and what one edit costs, in CPU seconds of a whole process."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

MODULE = '''
from claimbook import claim, given, real

@claim("bound-{k}", at="Lemma {k}", expect="refuted", rests_on=["bound-{parent}"])
def bound():
    """{words}"""
    x = real("x")
    given(x > 0)
    return x**2 <= {k} * x
'''


def claimbook(folder, *arguments):
    before = os.times()
    environment = os.environ | {"CLAIMBOOK_CACHE": ".claimbook"}
    command = [sys.executable, "-m", "claimbook", *arguments]
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - sum(before[2:4])


def measure(count):
    with TemporaryDirectory() as folder:
        claims = Path(folder, "claims")
        claims.mkdir()
        for k in range(2, count + 2):
            (claims / f"m{k:05}.py").write_text(MODULE.format(k=k, parent=max(k // 2, 2), words="As first written."))
        claimbook(folder, "verify")
        cold = claimbook(folder, "book")
        (claims / "m00003.py").write_text(MODULE.format(k=3, parent=2, words="As edited."))
        edit, idle = claimbook(folder, "book"), claimbook(folder, "book")
    print(f"{count:>6} {cold:>8.1f} {edit:>8.1f} ({edit / cold:.2f} of cold) {idle:>8.1f}", flush=True)
    return cold


if __name__ == "__main__":
    counts = list(map(int, sys.argv[1:])) or [200, 2000]
    print("claims     cold  one edit                 no edit   (verdicts already cached)")
    times = list(map(measure, counts))
    print(f"{counts[-1]} claims cost {times[-1] / times[0]:.1f} times as much as {counts[0]}")
