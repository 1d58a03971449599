from tests.simulated_data import spectra
from tests.small_models import origin_model
from tests.tables import column, read_records
from workbench.bench.models import store_model


def test_samples_features_and_verdicts_are_exported(collect, project, answers, tmp_path):
    samples, model = spectra().samples[:6], origin_model()
    project.datasets.create("Tea").add(samples)
    store_model(project, model, "Origin", "Tea")
    analyst = collect()
    analyst.screen.header.export_button.click()
    dialog, tables = analyst.dialog, {}
    for option, suffix in (("samples", "csv"), ("features", "xlsx"), ("verdicts", "csv")):
        getattr(dialog, option).click()
        answers.give(path := tmp_path / f"{option}.{suffix}")
        dialog.save[suffix].click()
        analyst.wait()
        assert dialog.banner.label.text().startswith(f"Saved {path.name}.")
        tables[option] = read_records(path)
        assert column(tables[option], "sample") == [each.name for each in samples]
    assert column(tables["verdicts"], "best guess") == [v.grade for v in model.grade_all(samples)]
    dialog.reject()
