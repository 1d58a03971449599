import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.validation.splits import GroupSplitter, ValidationSettings, number_groups


def design_of(labels, groups=None, copies=None):
    everyone = np.arange(len(labels))
    return GroupSplitter(
        np.array(list(labels)),
        everyone if groups is None else np.array(groups),
        everyone if copies is None else np.array(copies),
    )


@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 9), st.integers(0, 40)), min_size=8),
    st.sampled_from(["folds", "split"]),
)
def test_no_group_or_duplicate_is_on_both_sides(rows, method):
    design = design_of(*zip(*rows, strict=True))
    for train, test, _ in design.splits(ValidationSettings(method=method), design.everyone):
        assert not set(design.groups[train]) & set(design.groups[test])
        assert not set(design.duplicates[train]) & set(design.duplicates[test])


def test_each_repeat_holds_every_sample_out_once_in_balanced_folds():
    design = design_of("a" * 40 + "b" * 10)
    splits = design.splits(ValidationSettings(folds=5, repeats=2), design.everyone)
    for repeat in (0, 1):
        held = np.concatenate([split.test for split in splits if split.repeat == repeat])
        assert sorted(held) == list(range(50))
    assert {"".join(design.labels[split.test]) for split in splits} == {"a" * 8 + "b" * 2}
    assert len({tuple(split.test) for split in splits}) == 10


def test_few_groups_are_left_out_one_at_a_time():
    design = design_of("abababab", groups=[0, 0, 1, 1, 2, 2, 3, 3])
    splits = design.splits(ValidationSettings(folds=10, repeats=10), design.everyone)
    assert [split.test.tolist() for split in splits] == [[0, 1], [2, 3], [4, 5], [6, 7]]


def test_a_class_in_one_group_is_learned_but_never_scored():
    design = design_of("ababcc", groups=[0, 0, 1, 1, 2, 2])
    splits = design.splits(ValidationSettings(), design.everyone)
    assert len(splits) == 2
    assert all("c" in design.labels[train] for train, _, _ in splits)
    assert all("c" not in design.labels[test] for _, test, _ in splits)


@pytest.mark.parametrize("share", [0.3, 0.5])
def test_a_split_holds_out_its_share_of_each_class(share):
    design = design_of("a" * 60 + "b" * 20)
    ((_, test, _),) = design.splits(
        ValidationSettings(method="split", held_out_share=share, repeats=1), design.everyone
    )
    assert np.sum(design.labels[test] == "a") == pytest.approx(60 * share, abs=1)
    assert np.sum(design.labels[test] == "b") == pytest.approx(20 * share, abs=1)


def test_a_sample_without_a_group_is_grouped_with_its_duplicates():
    groups = number_groups(np.array(["x", "x", "", "", ""]), np.array([0, 1, 2, 2, 4]))
    assert groups[0] == groups[1] != groups[2] == groups[3] != groups[4]
