import cv2
import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from instruments.camera.simulated.on_mat import leaf_on_mat
from instruments.camera.simulated.whole_leaf import LeafSpec
from instruments.files.photos import encode_png
from instruments.readings import Origin, Photo
from tests.workbench.painted_leaves import current_injury_model
from workbench.features.objects.injury import Tissue
from workbench.samples import Sample
from workbench.ui.train.injury.page import InjuryPage


@pytest.fixture(scope="module")
def leaves():
    return [leaf_on_mat(LeafSpec("C", 480, injury_percent=p, seed=p)) for p in (12, 20)]


@pytest.fixture
def open_page(context, show, idle, leaves):
    photos = (
        Photo(f"{n}.png", encode_png(a), Origin(simulated=True)) for n, (a, _) in enumerate(leaves)
    )
    context.project.datasets.create("Leaves").add(Sample(f"Leaf {a.name}", (a,)) for a in photos)

    def open_page():
        page = show(InjuryPage(context))
        page.resize(1280, 680)
        idle()
        page.datasets.setCurrentIndex(1)
        idle()
        return page

    return open_page


def dab(qtbot, page, truth, tissue):
    """Click the brush on the deepest point of a tissue, and give that pixel."""
    depth = cv2.distanceTransform((truth == tissue).astype(np.uint8), cv2.DIST_L2, 3)
    y, x = np.unravel_index(depth.argmax(), depth.shape)
    rows, columns = page.session._leaf(page.canvas.sheet.sample_id).surface.box
    whole = page.canvas.on_screen()
    at = QPointF(x - columns.start, y - rows.start) * whole.width() / (columns.stop - columns.start)
    page.tools.brushes[tissue].click()
    qtbot.mouseClick(page.canvas, Qt.MouseButton.LeftButton, pos=(whole.topLeft() + at).toPoint())
    return y, x


def test_strokes_teach_at_once_are_kept_and_can_be_undone(open_page, qtbot, idle, leaves, project):
    page, truth = open_page(), leaves[0][1]
    sample_id = page.canvas.sheet.sample_id
    sound, injured = (dab(qtbot, page, truth, each) for each in (Tissue.SOUND, Tissue.INJURED))
    idle()
    stored = project.paintings.get(page.session.dataset.id, sample_id)
    assert (stored[sound], stored[injured]) == (Tissue.SOUND, Tissue.INJURED)
    assert page.canvas.answer
    first_percent = float(page.status.text().split()[0])
    small_spots = cv2.morphologyEx((truth == 2).astype(np.uint8), cv2.MORPH_TOPHAT, np.ones((9, 9)))
    page.tools.width_px.setValue(7)
    dab(qtbot, page, 2 * small_spots, Tissue.INJURED)
    idle()
    assert abs(float(page.status.text().split()[0]) - 12) < abs(first_percent - 12)
    page.tools.undo_button.click()
    idle()

    assert set(np.unique(open_page().canvas.sheet.labels)) == {0, 1, 2}
    page.tools.undo_button.click()
    idle()
    assert (page.canvas.answer, page.canvas.sheet.labels.max()) == (None, Tissue.SOUND)
    page.session.dataset.delete()
    assert not project.storage.database.rows("SELECT * FROM paintings")


def test_masks_are_imported_validated_and_approved(
    open_page, idle, leaves, answers, project, tmp_path
):
    page = open_page()
    files = [tmp_path / name for name in ("leaf 0.png", "LEAF 1_mask.png", "other.png")]
    for file, (_, truth) in zip(files, [*leaves, leaves[0]], strict=True):
        file.write_bytes(encode_png(np.array([0, 128, 255], np.uint8)[truth]))
    answers.give(files)
    page.import_button.click()
    idle()
    assert "other.png" in page.banner.label.text()
    assert not page.results.approve_button.isEnabled()
    page.results.validate_button.click()
    idle()
    page.results.product.setCurrentText("Tobacco")
    page.results.approve_button.click()
    idle()
    card = current_injury_model(project, "Tobacco").card
    assert (card.leaves, card.simulated) == (2, True)
    assert card.scores.mean_error < 1
