from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from instruments.errors import Problem
from instruments.files.photos import load_pixels, resize, thumbnail_jpeg
from instruments.readings import Photo
from instruments.spectrophotometer.leaves import Leaves
from tests.simulated_data import QUICK, grainy_pixels, leaves, photo_of, shuffled, spectra, trays
from workbench.bench.scales import ordered_classes
from workbench.bench.train.colour_study import study_colour
from workbench.bench.train.readiness import readiness
from workbench.bench.train.training import compare, train
from workbench.features.appearance import photo_fingerprint
from workbench.progress import CancelledError
from workbench.recipes.candidates import COMPARISONS
from workbench.recipes.classifiers import Bayes
from workbench.recipes.fitting import Fitter
from workbench.recipes.novelty_features import NoveltyFeature, number_duplicates
from workbench.recipes.presets import preset
from workbench.samples import Dataset, Sample
from workbench.validation.splits import ValidationSettings

PLAIN_LDA = preset("nir-origin").changed(
    {"classifier": "lda", "scatter": "none", "derivative": 0, "scaling": "standard", "pca": 3}
)


def each_changed(dataset, change):
    return replace(dataset, samples=tuple(replace(s, **change(s)) for s in dataset.samples))


@pytest.fixture
def fitted_sets(monkeypatch):
    """The samples that each fit is given."""
    seen, fit = [], Fitter.fit

    def spy(fitter, recipe):
        seen.append(frozenset(fitter._samples.tolist()))
        return fit(fitter, recipe)

    monkeypatch.setattr(Fitter, "fit", spy)
    return seen


def test_the_score_is_that_of_a_scikit_learn_pipeline_on_the_same_groups():
    dataset = spectra(96)
    values = np.array([sample.spectra[0].y for sample in dataset.samples])
    labels, groups = zip(*((s.label, s.group) for s in dataset.samples), strict=True)
    pipeline = make_pipeline(StandardScaler(), PCA(3), LinearDiscriminantAnalysis())
    guesses = cross_val_predict(pipeline, values, labels, groups=groups, cv=LeaveOneGroupOut())
    scores = train(dataset, PLAIN_LDA, ValidationSettings(folds=24)).model.card.scores
    assert scores.accuracy < 1
    np.testing.assert_array_equal(scores.counts, confusion_matrix(labels, guesses))


def test_choices_are_made_without_the_held_out_samples(fitted_sets):
    plan = ValidationSettings(method="split", repeats=1)
    study = train(leaves(8), preset("tobacco-colour"), plan)
    held_out = set(study.predictions.samples.tolist())
    *validating, final = fitted_sets[:-3]  # then each of the three classes is left out
    assert len(validating) > 1
    assert not any(held_out & fitted for fitted in validating)
    assert len(final) == 24


def test_a_model_of_one_season_grades_the_next():
    first = leaves(5, range(12), seed=1, season="1994")
    second = leaves(5, range(12), seed=2, season="1995", season_shift=0.15)
    study = train(first, preset("tobacco-colour"), QUICK, test=second)
    card = study.model.card
    assert 0.6 < card.scores.value < 0.95
    assert card.within_one_grade > 0.98
    assert card.simulated
    assert card.samples == 60
    guesses = [verdict.grade for verdict in study.model.grade_all(second.samples)]
    agreed = np.mean([g == s.label for g, s in zip(guesses, second.samples, strict=True)])
    assert agreed == pytest.approx(card.scores.accuracy)


def test_no_leaf_has_readings_on_both_sides_of_a_fold():
    table = train(leaves(), preset("tobacco-colour"), QUICK).model.table
    design = table.splitter()
    for split in design.splits(ValidationSettings(), design.everyone):
        taught = {row.tobytes() for row in table.training(split.train)[0]}
        held = {row.tobytes() for row in table.training(split.test)[0]}
        assert (len(taught), len(held)) == (12 * len(split.train), 12 * len(split.test))
        assert not taught & held


def test_the_colour_study_has_the_papers_tables():
    seasons = [leaves(4, range(12), seed=n, season=f"199{n}", season_shift=n - 4) for n in (4, 5)]
    both = replace(seasons[0], samples=seasons[0].samples + seasons[1].samples)
    study = train(both, preset("tobacco-colour"), QUICK)
    assert {rank.recipe.settings["classes"] for rank in study.choices} == {"experts", "clusters"}
    found = study_colour(study.model)
    assert len(found.experts) == len(found.clusters) == 12
    before, after = (np.mean([c.variation for c in own]) for own in (found.experts, found.clusters))
    assert after < before
    assert found.with_clusters["bayes"].correct > 0.8 > study.model.card.scores.value
    first, second = (np.mean([c.mean_xyz[1] for c in own]) for own in found.seasons.values())
    assert second < first


@pytest.mark.parametrize(
    ("recipe", "dataset", "chance"),
    [
        ("tobacco-colour", lambda: leaves(40), 1 / 3),
        ("auto", lambda: spectra(160), 1 / 4),
        ("auto", lambda: leaves(30), 1 / 3),
    ],
)
def test_shuffled_labels_fall_to_chance(recipe, dataset, chance):
    model = train(shuffled(dataset()), preset(recipe), QUICK).model
    assert model.card.scores.value == pytest.approx(chance, abs=0.12)
    assert model.workload.graded < 0.1


def test_the_random_figure_is_shown_beside_the_grouped_one_that_it_flatters():
    random = np.random.default_rng(0)
    lots = {f"lot {n}": ("ab"[n % 2], random.normal(0, 0.02, 120)) for n in range(12)}
    samples = [
        Sample(s.name, (replace(s.spectra[0], y=s.spectra[0].y + quirk),), label, lot)
        for s, (lot, (label, quirk)) in zip(spectra(96).samples, [*lots.items()] * 8, strict=True)
    ]
    recipe = PLAIN_LDA.changed({"pca": 15, "classifier": "knn"})
    card = train(Dataset("lots", tuple(samples)), recipe, QUICK).model.card
    assert card.random_scores.value > card.scores.value + 0.2
    assert "12 groups kept whole" in card.validation


def test_resaved_photos_are_found_and_kept_together(fitted_sets):
    dataset = trays()
    pixels = load_pixels(dataset.samples[0].photos[0])
    resaved = Photo("copy", thumbnail_jpeg(resize(pixels, 300, 300), 300))
    twin = replace(dataset.samples[7], name="twin", id="twin")
    samples = (*dataset.samples, Sample("copy", (resaved,), "fine"), twin)
    study = train(replace(dataset, samples=samples), preset("tea-wavelet"), QUICK)
    found = [[sample.name for sample in copies] for copies in study.duplicates]
    assert found == [["fine 0", "copy"], ["coarse 1", "twin"]]
    assert all((0 in fitted) == (12 in fitted) for fitted in fitted_sets[:-2])


def test_training_samples_in_a_second_dataset_are_not_scored():
    old, new = spectra(), spectra(12, seed=1)
    leaky = replace(new, samples=new.samples + spectra().samples[:8])
    card = train(old, PLAIN_LDA, QUICK, test=leaky).model.card
    assert card.scores.counts.sum() == 12
    assert any("8 samples" in note for note in card.notes)
    with pytest.raises(Problem, match="also in the training data"):
        train(old, PLAIN_LDA, QUICK, test=spectra())


def test_a_wrong_label_heads_the_suspects():
    dataset = leaves(10)
    wrong = replace(dataset.samples[0], label=dataset.samples[-1].label)
    study = train(replace(dataset, samples=(wrong, *dataset.samples[1:])), preset("auto"), QUICK)
    assert [(each.sample, each.guess) for each in study.suspects] == [(wrong, "Pale Lemon")]
    assert study.confused(wrong.label, "Pale Lemon") == [wrong]


def test_colour_and_texture_together_beat_either_alone():
    supply = Leaves(0)
    samples = [
        Sample(
            f"{position} {grain_px} {n}",
            (
                *supply.leaf(position),
                photo_of(grainy_pixels(grain_px, seed=[position, grain_px, n])),
            ),
            f"colour {position}, grain {grain_px}",
        )
        for position in (3, 6)
        for grain_px in (1, 2)
        for n in range(6)
    ]
    told = []
    study = train(Dataset("both", tuple(samples)), preset("auto"), QUICK, on_rank=told.append)
    alone = [rank.scores.value for rank in study.ranking.ranks if "+" not in rank.recipe.name]
    assert len(told) == len(study.ranking.ranks)
    assert len(study.model.card.best_recipe.needs) == 2
    assert study.model.card.scores.value > max(alone) + 0.15


def test_a_comparison_ranks_its_rows_with_letters():
    recipes = COMPARISONS["classifiers"].recipes(preset("nir-origin", True).changed({"pca": 6}))
    ranking = compare(spectra(96), recipes, ValidationSettings(method="split", repeats=4))
    recalls = [rank.scores.value for rank in ranking.ranks]
    assert recalls == sorted(recalls, reverse=True)
    assert ranking.anova.p < 0.01
    assert not set(ranking.ranks[0].letters) & set(ranking.ranks[-1].letters)


def test_cancelling_stops_between_folds(fitted_sets):
    def progress(done, total, stage):
        if stage.startswith("Validating") and done:
            raise CancelledError

    with pytest.raises(CancelledError):
        train(spectra(), PLAIN_LDA, ValidationSettings(repeats=200), progress=progress)
    assert len(fitted_sets) < 500


@pytest.mark.parametrize(
    ("dataset", "recipe", "message"),
    [
        (
            lambda: each_changed(leaves(), lambda s: {"label": f"{hash(s.id) % 9973}.5"}),
            "auto",
            "measurements, not classes",
        ),
        (lambda: leaves(1), "auto", "at least 6"),
        (lambda: each_changed(leaves(), lambda s: {"label": ""}), "auto", "has a label"),
        (lambda: each_changed(leaves(), lambda s: {"group": s.label}), "auto", "one group only"),
        (leaves, "tea-wavelet", "needs a photo"),
        (spectra, "tobacco-colour", "needs a visible reflectance spectrum"),
    ],
)
def test_what_cannot_be_trained_is_explained_first(dataset, recipe, message, fitted_sets):
    assert message in readiness(dataset(), preset(recipe), ValidationSettings()).obstacle
    with pytest.raises(Problem, match=message):
        train(dataset(), preset(recipe))
    assert not fitted_sets


def test_a_class_of_one_group_is_said_to_be_unvalidated():
    def group(sample):
        return {"group": "only" if sample.label == "Pale Lemon" else sample.name[-1]}

    card = train(each_changed(leaves(), group), preset("tobacco-colour"), QUICK).model.card
    assert "Pale Lemon" in card.classes
    assert "Pale Lemon" not in card.scores.recall
    assert any("Pale Lemon: found in one group only" in note for note in card.notes)


@pytest.mark.parametrize(
    ("labels", "scale", "classes", "ordered"),
    [
        (["10", "2.5", "9"], (), ("2.5", "9", "10"), True),
        (["light brown", "Soft Lemon"], (), ("Soft Lemon", "light brown"), True),
        (["low", "high"], ("high", "mid", "low"), ("high", "low"), True),
        (["Spain", "Greece"], (), ("Greece", "Spain"), False),
    ],
)
def test_classes_take_the_order_of_their_scale(labels, scale, classes, ordered):
    found, steps = ordered_classes(labels, scale)
    assert (found, bool(steps)) == (classes, ordered)


def test_a_numbered_grade_without_samples_is_still_a_step_of_the_scale():
    assert ordered_classes(["5", "1", "2"]) == (("1", "2", "5"), ("1", "2", "3", "4", "5"))
    assert ordered_classes(["10", "20", "30"])[1] == ("10", "20", "30")


def test_a_training_part_with_one_sample_of_each_class_is_learned_by_a_named_stand_in():
    plan = ValidationSettings(folds=2, repeats=1)
    card = train(leaves(2), PLAIN_LDA, plan).model.card
    assert card.scores.counts.tolist() == (2 * np.eye(3)).tolist()
    assert any(
        "In 2 of 3 fits" in note and "nearest training sample" in note for note in card.notes
    )


def test_samples_that_are_all_copies_are_said_to_be():
    dataset = spectra(12)
    same = each_changed(dataset, lambda _: {"readings": dataset.samples[0].readings, "group": ""})
    with pytest.raises(Problem, match="11 of the samples are duplicates"):
        train(same, PLAIN_LDA, QUICK)


def test_powders_in_the_same_dish_are_not_taken_for_copies():
    def powder(seed):
        pixels = (0.2 * grainy_pixels(0.5, seed=seed) + 70).astype("u1")
        pixels[np.hypot(*(np.mgrid[:256, :256] - 128)) > 105] = 225
        return pixels

    prints = np.array([photo_fingerprint(powder(seed)) for seed in (0, 1, 2, 3, 4, 0)])
    assert np.linalg.norm(prints[0] - prints[1]) < 0.25
    assert number_duplicates({NoveltyFeature.PHOTO_PRINT: prints}).tolist() == [0, 1, 2, 3, 4, 0]


def test_a_second_dataset_is_scored_whatever_its_letter_case_and_leaves_the_model_alone():
    old = each_changed(spectra(), lambda s: {"group": "", "batch": s.group})
    new = spectra(12, seed=1)
    plain = train(old, PLAIN_LDA, QUICK, test=new).model
    shouted = each_changed(new, lambda s: {"label": s.label.upper()})
    assert train(old, PLAIN_LDA, QUICK, test=shouted).model.card.scores == plain.card.scores
    assert plain.table.groups.tolist() == [sample.batch for sample in old.samples]


def test_a_second_dataset_that_is_refused_says_why():
    with pytest.raises(Problem, match="The model needs a spectrum"):
        train(
            spectra(), PLAIN_LDA, QUICK, test=each_changed(trays(1), lambda _: {"label": "Anhui"})
        )


def test_auto_keeps_the_leaves_of_an_instrument_with_a_shorter_range():
    def widened(leaf):
        axis = np.arange(360.0, 781.0, 10)
        wide = (replace(s, x=axis, y=np.interp(axis, s.x, s.y)) for s in leaf.spectra)
        return {} if leaf.name.endswith("0") else {"readings": tuple(wide)}

    study = train(each_changed(leaves(3), widened), preset("auto"), QUICK)
    assert (study.model.card.samples, study.left_out) == (9, ())


@pytest.mark.parametrize("most_rows", [100, 200], ids=["in a fold", "on all the samples"])
def test_auto_passes_over_a_recipe_that_cannot_be_fitted(monkeypatch, most_rows):
    monkeypatch.setattr(Bayes, "most_rows", most_rows)
    card = train(leaves(), preset("auto"), QUICK).model.card
    assert card.recipe.name in ("nir-linear", "nir-origin")
    assert any(note.startswith("tobacco-colour was passed over. Bayes") for note in card.notes)
    with pytest.raises(Problem, match=f"at most {most_rows} samples"):
        train(leaves(), preset("tobacco-colour"), QUICK)
