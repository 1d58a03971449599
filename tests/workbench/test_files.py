import os

import pytest

from instruments.errors import FileProblem
from workbench.files import replacing


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_file_that_is_open_elsewhere_is_kept_and_the_cause_is_named(tmp_path):
    (table := tmp_path / "lot.csv").write_bytes(b"old")
    refused = pytest.raises(FileProblem, match="open in another program")
    with table.open("rb"), refused, replacing(table) as draft:
        draft.write_bytes(b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
