import shutil
import subprocess
import sys

import pytest

import net.rewind
import net.ring

USES = {
    net.ring: "r = copied.Ring(2); [r.write(n) for n in range(3)]; print(copied.read_ring(r, 0))",
    net.rewind: (
        "h = copied.History(9, lambda a, b, f: a + (b - a) * f); h.record(1, 10); h.record(2, 20);"
        "print(copied.rewind(h, copied.Moment(1, 2, 0.5), 5)[0])"
    ),
}


@pytest.mark.parametrize(("module", "printed"), [(net.ring, "([1, 2], 3)"), (net.rewind, "15.0")])
def test_the_file_works_when_copied_out_alone(module, printed, tmp_path):
    shutil.copy(module.__file__, tmp_path / "copied.py")
    # -S leaves out the installed packages, and -E any PYTHONPATH.
    command = [sys.executable, "-S", "-E", "-c", f"import copied; {USES[module]}"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == printed
