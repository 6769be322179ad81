import pytest

import leaklint
from leaklint.files import write_atomically
from tests.gate.samples import CLEAN, HEAD, LEAK, LEAKY, TAIL


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").rstrip().encode("utf-8-sig"),
        lambda text: ("# coding: latin-1\n" + text.replace("before", "prêt")).encode("latin-1"),
        lambda text: ("\f\n" + text.replace("    ", "\t").replace("before", "前")).encode(),
    ],
)
def test_a_repair_keeps_all_other_bytes_and_the_mode(project, saved):
    path = project({"f.py": saved(LEAKY)}) / "f.py"
    path.chmod(0o751)
    assert leaklint.check(fix=True).status == "clean"
    assert path.read_bytes() == saved(CLEAN)
    assert path.stat().st_mode & 0o777 == 0o751


def test_diff_shows_the_repair_and_writes_nothing(cli, project):
    path = project({"f.py": LEAKY}) / "f.py"
    done = cli("check", "--diff")
    assert done.returncode == 1
    assert f"-{LEAK}+{LEAK.replace('-1', '1')}" in done.stdout
    assert path.read_text() == LEAKY


def test_suppressed_and_baselined_findings_are_not_repaired(project):
    suppressed = HEAD + "    # leaklint: ignore[future-shift]\n" + LEAK + TAIL
    root = project({"a.py": suppressed, "b.py": LEAKY})
    leaklint.check(write_baseline="baseline.json")
    leaklint.check(fix=True, baseline="baseline.json")
    assert [(root / name).read_text() for name in ("a.py", "b.py")] == [suppressed, LEAKY]


def test_a_repair_goes_through_a_symlink(project):
    root = project({"real.txt": LEAKY})
    (root / "f.py").symlink_to("real.txt")
    leaklint.check("f.py", fix=True)
    assert (root / "f.py").is_symlink()
    assert (root / "real.txt").read_text() == CLEAN


def test_a_write_that_fails_midway_loses_nothing(project):
    resource = pytest.importorskip("resource")
    root = project({"f.py": "old"})
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000_000, limits[1]))
    try:
        with pytest.raises(leaklint.InputError, match=r"Cannot write f\.py"):
            write_atomically(root / "f.py", bytes(11_000_000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [(path.name, path.read_text()) for path in root.iterdir()] == [("f.py", "old")]
