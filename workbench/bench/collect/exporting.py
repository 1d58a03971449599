"""The tables that a stored dataset gives: its samples, their features and a model's verdicts.

Each function returns what the analyst should know of the table that it wrote, or nothing.
"""

from pathlib import Path

from workbench.bench.report.dataset_tables import altered_note, export_samples
from workbench.bench.report.result_tables import measure_features, write_features, write_verdicts
from workbench.models.model_file import load_any_model
from workbench.progress import Progress
from workbench.project.datasets import StoredDataset
from workbench.recipes.presets import preset


def export_dataset(dataset: StoredDataset, path: Path, progress: Progress) -> str:
    samples = dataset.load(progress).samples
    return altered_note(export_samples(samples, path, progress, dataset.scale))


def export_features(dataset: StoredDataset, recipe: str, path: Path, progress: Progress) -> str:
    extraction = measure_features(dataset.load(progress).samples, preset(recipe), progress)
    write_features(extraction, path)
    left_out = extraction.left_out
    return f"{len(left_out)} of the samples are left out, such as {left_out[0]}" if left_out else ""


def export_verdicts(
    dataset: StoredDataset, model_file: Path, path: Path, progress: Progress
) -> str:
    model, samples = load_any_model(model_file), dataset.load(progress).samples
    verdicts = model.grade_all(samples, progress)
    write_verdicts(list(zip(samples, verdicts, strict=True)), model.card.simulated, path)
    trained = set(model.table.ids.tolist())
    if known := sum(sample.id in trained for sample in samples):
        return f"The model was trained on {known} of these samples, so their verdicts flatter it."
    return ""
