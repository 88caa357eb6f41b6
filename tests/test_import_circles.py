import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / ".ci" / "import_circles.py"
SPELLINGS = ["import ring.m{}", "def f():\n    import ring.m{}", "if TYPE_CHECKING:\n    import ring.m{}"]


@pytest.mark.parametrize(("size", "status"), [(5, 0), (6, 1)])
def test_a_circle_of_more_than_five_modules_fails(tmp_path, size, status):
    (tmp_path / "ring").mkdir()
    (tmp_path / "ring" / "__init__.py").touch()
    for k in range(size):
        (tmp_path / "ring" / f"m{k}.py").write_text(SPELLINGS[k % len(SPELLINGS)].format((k + 1) % size))
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run([sys.executable, SCRIPT, "ring"], env=environment, capture_output=True, text=True)
    assert (run.returncode, run.stdout.count("ring.m")) == (status, size * status)
