from tests.mixtures import calibration, mixtures, write_table
from tests.second_instrument import distorted, on_unit


def test_a_model_is_transferred_and_the_original_is_kept(leafbench, tmp_path):
    old, new, samples = tmp_path / "old.leafmodel", tmp_path / "new.leafmodel", mixtures(12, seed=2)
    calibration().model.save(old)
    first = write_table(tmp_path / "first.csv", samples)
    second = write_table(tmp_path / "second.csv", on_unit(samples, "", distorted()))
    kinds = "--unit", "nm", "--kind", "absorbance"
    command = "transfer", old, "--first", first, "--second", second, *kinds, "--out"

    assert "still needs that model" in leafbench(*command, old).err
    report = leafbench(*command, new, "--json").json
    assert report["method"] != "none"
    assert report["error_after"] < report["error_before"] / 5
    assert report["targets"].keys() == {"Moisture", "Nicotine"}
    assert (
        leafbench("score", new, second, *kinds, "--json").json["targets"]["Moisture"]["rmse"] < 0.2
    )
    assert "kept" in leafbench(*command, new).out
