from instruments.readings import Photo
from tests.workbench.ui.train.wizard.analyst import leaves, scans, trays
from workbench.samples import Sample
from workbench.ui.widgets.gallery import MOST_SHOWN, Gallery


def test_each_kind_of_sample_gets_its_picture(qtbot, show, jobs):
    gallery = show(Gallery(jobs, "Click."))
    torn = Sample("torn", (Photo("torn.png", b""),))
    gallery.show_samples("Earlier", trays())
    gallery.show_samples("Mixed", [leaves()[2], trays()[0], torn, *scans()])
    qtbot.waitUntil(lambda: not jobs.busy, timeout=60_000)

    assert gallery.tiles.count() == MOST_SHOWN
    assert "of 27" in gallery.caption.text()
    icons = [gallery.tiles.item(place).icon() for place in range(MOST_SHOWN)]
    assert not any(each.isNull() for each in icons)
    brown, green = (each.pixmap(92).toImage().pixelColor(30, 40) for each in icons[:2])
    assert brown.red() > brown.green() > brown.blue()
    assert green.green() > green.red()
