import zipfile
from dataclasses import replace

import cv2
import numpy as np
import pytest

from instruments.camera.mat import MATS, photograph_mat
from instruments.camera.simulated.whole_leaf import (
    GREENISH,
    HOLE,
    INJURED,
    WASTE,
    LeafSpec,
    lay_leaf,
    paint_whole_leaf,
)
from tests.brush_strokes import brushed
from tests.leaf_scenes import table
from workbench.bench.measure.label_checks import looks_swapped
from workbench.bench.measure.masks import load_painted_leaves
from workbench.bench.measure.teaching import PaintedLeaf, train_injury
from workbench.features.objects.leaf import measure_leaf

BARE, MM_TO_PX, _ = table(size_px=(800, 600))
MM_PER_PX = 1.25


def save(folder, name, spec):
    leaf = paint_whole_leaf(spec)
    pixels, tissue = lay_leaf(BARE, leaf, MM_TO_PX, (0, 0), 20 * spec.seed)
    cv2.imwrite(str(folder / f"{name}.png"), pixels[..., ::-1])
    cv2.imwrite(str(folder / f"{name}-mask.png"), np.array([0, 128, 255, 64, 0], np.uint8)[tissue])
    return leaf


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("leaves")
    for seed in range(6):
        spec = LeafSpec("C", 600, injury_percent=15 + 5 * seed, waste_percent=6, seed=seed)
        save(folder, seed, spec)
    rows = "".join(f"{seed}.png,{seed}-mask.png\n" for seed in range(6))
    (folder / "manifest.csv").write_text(f"File,Mask\n{rows}")
    return folder


@pytest.fixture(scope="module")
def trained(leafbench, folder):
    model = folder / "injury.leafmodel"
    options = "--recipe", "injury", "--folds", 2, "--out", model, "--json"
    return leafbench("train", folder, *options), model


def test_training_scores_each_leaf_while_it_is_held_out(trained):
    run, _ = trained
    assert run.status == 0
    truths = {each["name"]: each["truth"] for each in run.json["predictions"]}
    assert truths == pytest.approx({f"{seed}.png": 15 + 5 * seed for seed in range(6)}, abs=1)
    assert run.json["mean_error"] < 1.2


def test_a_model_adds_injury_and_doubts_another_colour(leafbench, trained, tmp_path):
    spec = LeafSpec("B", 550, injury_percent=12, waste_percent=5, holes_percent=2, seed=5)
    truth = save(tmp_path, "new", spec)
    save(tmp_path, "green", LeafSpec(colour=GREENISH))
    files = tmp_path / "new.png", tmp_path / "green.png"
    options = "--as", "leaf", "--mm-per-px", MM_PER_PX, "--model", trained[1], "--json"
    found = {row["name"]: row for row in leafbench("measure", *files, *options).json}
    assert (found["new.png"]["status"], found["green.png"]["status"]) == ("measured", "unfamiliar")
    values = found["new.png"]["measurements"]
    assert values["length_mm"] == pytest.approx(550, rel=0.01)
    for name, least in (("injury", INJURED), ("waste", WASTE), ("holes", HOLE)):
        assert values[f"{name}_percent"] == pytest.approx(truth.percent(least), abs=1.2)
        assert found["new.png"]["errors"][f"{name}_percent"] > 0


def test_strokes_on_five_badly_injured_leaves_teach_injury_and_its_error(folder):
    leaves, _ = load_painted_leaves(folder)
    rng = np.random.default_rng(0)
    model, _ = train_injury([replace(a, labels=brushed(a.labels, rng)) for a in leaves[1:]])
    leaf = measure_leaf(cv2.imread(str(folder / "0.png"))[..., ::-1].copy(), injury=model)
    assert leaf.injury_percent.value == pytest.approx(leaves[0].true_percent, abs=1.8)
    assert abs(leaf.injury_percent.value - leaves[0].true_percent) < leaf.injury_percent.error < 10
    assert model.card.scores.mean_error is None
    assert model.card.scores.recall["injured"] > 0.8


def test_bad_photos_are_named_and_the_rest_measured(leafbench, folder, tmp_path):
    (tmp_path / "cut.jpg").write_bytes(b"\xff\xd8\xff")
    cv2.imwrite(str(tmp_path / "bare.png"), BARE)
    run = leafbench("measure", tmp_path, folder / "0.png", "--as", "leaf", "--json")
    causes = {row["name"]: row["cause"] for row in run.json}
    assert causes == {"cut.jpg": "unreadable", "bare.png": "empty", "0.png": None}
    assert run.status == 1


def test_the_mat_gives_the_scale_unless_the_leaf_covers_a_mark(leafbench, tmp_path):
    mm_to_px = np.array([[1.2, 0.05, 90], [-0.03, 1.15, 70], [0, 0.0001, 1]])
    mat, leaf = photograph_mat(MATS["leaf"], mm_to_px, (720, 1280)), paint_whole_leaf(LeafSpec("C"))
    for name, y_mm in (("clear", 260), ("over", 140)):
        pixels, _ = lay_leaf(mat, leaf, mm_to_px, (450, y_mm))
        cv2.imwrite(str(tmp_path / f"{name}.png"), pixels[..., ::-1])
    clear, over = leafbench("measure", tmp_path, "--as", "leaf", "--json").json
    assert clear["measurements"]["length_mm"] == pytest.approx(leaf.length_mm, rel=0.01)
    assert (over["status"], over["cause"]) == ("refused", "cut_off")

    command = "measure", tmp_path / "clear.png", "--as", "leaf"
    assert "--mat-mm" in leafbench(*command).err
    (taped,) = leafbench(*command, "--mat-mm", "83,2cm", "--json").json
    assert taped["measurements"]["length_mm"] == pytest.approx(0.94 * leaf.length_mm, rel=0.01)
    assert "83.2 cm" in leafbench(*command, "--mat-mm", "83.2").err


def test_bad_masks_are_named(folder, tmp_path):
    cv2.imwrite(str(tmp_path / "square.png"), np.full((50, 50), 128, np.uint8))
    cv2.imwrite(str(tmp_path / "inverted.png"), ~cv2.imread(str(folder / "0-mask.png")))
    masks = ("absent.png", "square.png", "inverted.png", folder / "0.png", folder / "0-mask.png")
    rows = "".join(f"{folder / '0.png'},{mask}\n" for mask in masks)
    (tmp_path / "manifest.csv").write_text(f"file,mask\n{rows}")
    leaves, problems = load_painted_leaves(tmp_path)
    assert len(leaves) == 1
    causes = ("lacks its mask", "50 x 50", "white backdrop", "not a mask")
    for problem, words in zip(problems, causes, strict=True):
        assert words in str(problem)


@pytest.mark.parametrize(
    ("levels", "words"),
    [
        ((0, 255, 128, 64), "swapped on 6 of 6"),
        ((0, 64, 128, 255), "swapped on 6 of 6"),
        ((0, 255, 255, 255), "swapped on 6 of 6"),
        ((128, 0, 255, 64), "grey backdrop"),
    ],
    ids=["swapped", "rising levels", "outlines", "grey backdrop"],
)
def test_masks_in_another_convention_teach_nothing(leafbench, folder, tmp_path, levels, words):
    table = np.zeros(256, np.uint8)
    table[[0, 128, 255, 64]] = levels
    for seed in range(6):
        mask = cv2.imread(str(folder / f"{seed}-mask.png"))
        cv2.imwrite(str(tmp_path / f"{seed}.png"), table[mask])
    rows = "".join(f"{folder / f'{seed}.png'},{seed}.png\n" for seed in range(6))
    (tmp_path / "manifest.csv").write_text(f"file,mask\n{rows}")
    run = leafbench("train", tmp_path, "--recipe", "injury", "--out", tmp_path / "no.leafmodel")
    assert words in run.err
    assert not (tmp_path / "no.leafmodel").exists()


def test_a_leaf_that_is_mostly_injured_is_not_taken_for_swapped():
    leaf = paint_whole_leaf(LeafSpec("C", injury_percent=75, waste_percent=10))
    painted = PaintedLeaf.from_photo("", *lay_leaf(BARE, leaf, MM_TO_PX, (0, 0)))
    assert not looks_swapped(painted.surface, painted.labels)


def test_a_model_whose_answers_have_changed_is_refused(leafbench, trained, folder, tmp_path):
    changed = tmp_path / "changed.leafmodel"
    with zipfile.ZipFile(trained[1]) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"relu"', b'"tanh"'))
    run = leafbench("measure", folder, "--as", "leaf", "--model", changed)
    assert "no longer gives the answers" in run.err


def test_grade_says_what_an_injury_model_is_for(leafbench, trained, folder):
    assert "measure --as leaf" in leafbench("grade", trained[1], folder).err


def test_a_scale_may_have_a_decimal_comma(leafbench, folder):
    comma, point = (
        leafbench("measure", folder / "0.png", "--as", "leaf", "--mm-per-px", scale).out
        for scale in ("0,25", "0.25")
    )
    assert "length_mm" in comma
    assert comma == point
