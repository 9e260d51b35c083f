"""The scripts that set up and check the tree."""

import os
import subprocess
import sys

import pytest
from harness import PATIENCE, SOURCE


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize("private, missing", [
    (["one", "two"], ""),
    (["one"], "python3-one python3-two"),
])
def test_one_python_must_have_every_module(tmp_path, private, missing):
    """The first Python on PATH has some modules that the system's lacks."""
    write_files(tmp_path, {f"modules/{name}.py": "" for name in private})
    write_files(tmp_path, {
        "bin/python3": f'#!/bin/sh\nPYTHONPATH="{tmp_path}/modules" exec {sys.executable} "$@"\n',
        "bin/apt-get": "#!/bin/sh\n", "bin/sudo": "#!/bin/sh\n"})
    for program in (tmp_path / "bin").iterdir():
        program.chmod(0o755)
    result = subprocess.run(
        ["sh", "-c", '. "$0"; install_missing "python3-one python3-two"',
         SOURCE / "scripts/setup.sh"], capture_output=True, text=True, timeout=PATIENCE,
        check=True, env={**os.environ, "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"})
    assert result.stderr.partition(":")[2].strip() == missing


@pytest.mark.parametrize("files, fault", [
    ({"a/x.c": '#include "a/x.h"\n#include "a/b/y.h"\nstruct s {', "a/b/y.c": '#include "a/z.h"',
      "a/z.h": '/* struct s { */ "enum s {" struct s *p; enum { A };'}, ""),
    ({"a/x.c": '#include "a/y.h"', "a/y.h": '#include "a/x.h"'}, "a/x -> a/y -> a/x"),
    ({"a/x.c": '#include "b/y.h"', "b/z.c": '#include "a/w.h"'}, "a/ -> b/ -> a/"),
    ({"server/core/x.c": '#include "common/duel/y.h"'}, "y.h, which is another subject's"),
    ({"a/x.c": "struct s {", "b/y.h": "enum s\n{"}, "s is defined more than once: a/x.c, b/y.h"),
])
def test_the_check_of_structure(tmp_path, files, fault):
    write_files(tmp_path, files)
    result = subprocess.run([sys.executable, SOURCE / "scripts/check-structure", tmp_path],
                            capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == bool(fault) and fault in result.stdout
