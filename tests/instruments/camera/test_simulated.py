import cv2
import numpy as np
import pytest

from instruments.camera.correction import WHITE_LEVEL, Correction
from instruments.camera.simulated.camera import SimulatedCamera, labelled_photos
from instruments.camera.simulated.leaf import paint_leaf
from instruments.camera.simulated.products import PRODUCTS
from instruments.camera.simulated.scene import Scene
from instruments.camera.source import Applied, CameraSettings
from instruments.camera.stream import Stream
from instruments.errors import Problem
from instruments.files.photos import load_pixels
from instruments.lighting.drivers import LAMP_DRIVERS

MIDDLE = np.s_[250:470, 450:830]


@pytest.fixture
def scene():
    scene = Scene()
    scene.place_white_sheet()
    return scene


@pytest.mark.parametrize("product", PRODUCTS)
def test_a_seed_fixes_the_picture(product):
    first, again, other = (SimulatedCamera(Scene(product, seed)).read() for seed in (1, 1, 2))
    assert first.shape == (720, 1280, 3)
    np.testing.assert_array_equal(first, again)
    assert cv2.absdiff(first, other).mean() > 5
    assert np.mean(first == 255) < 0.002


@pytest.mark.parametrize("product", PRODUCTS)
def test_labelled_photos_look_like_live_captures(product):
    label, photo = next(labelled_photos(product, 1, seed=3))
    scene = Scene(product, seed=3)
    scene.next_sample(label)
    with Stream(SimulatedCamera(scene)) as stream:
        live = stream.capture().photo("live")
    assert photo.origin == live.origin
    assert photo.origin.simulated
    assert cv2.absdiff(load_pixels(photo, 256), load_pixels(live, 256)).mean() < 0.7


def test_frames_of_one_sample_differ_by_noise_alone(scene):
    camera = SimulatedCamera(scene)
    assert 0.5 < cv2.absdiff(camera.read(), camera.read()).mean() < 3


def test_the_lamp_lights_the_picture_and_exposure_or_gain_make_up_for_it(scene):
    camera = SimulatedCamera(scene)
    with LAMP_DRIVERS["dollar"].simulate(scene) as lamp:
        lamp.switch(True)
        usual = camera.read().mean()
        for channel in lamp.channels:
            lamp.set_brightness(channel, 100)
        assert camera.read().mean() < 0.8 * usual
        for settings in ({"exposure_ms": 20}, {"exposure_ms": 10, "gain": 6}):
            camera.apply(CameraSettings(**settings))
            assert camera.read().mean() == pytest.approx(usual, abs=1)
    assert camera.read().mean() < 8


def test_references_remove_the_vignetting_and_the_cast(scene):
    camera = SimulatedCamera(scene)
    white, sheet = camera.read(), camera.read()
    scene.cap_lens()
    corrected = Correction(camera.read(), white).apply(sheet)
    raw_patches, patches = (
        cv2.resize(frame, (16, 9), interpolation=cv2.INTER_AREA) for frame in (sheet, corrected)
    )
    assert np.ptp(raw_patches) > 25
    np.testing.assert_allclose(patches, WHITE_LEVEL, atol=1)


def test_settings_it_lacks_are_reported_as_ignored(scene):
    camera, wanted = SimulatedCamera(scene), CameraSettings(800, 600, gain=40)
    assert Applied(wanted, camera.apply(wanted)).ignored == ("width_px", "height_px", "gain")
    camera.apply(CameraSettings(640, 360))
    assert camera.read().shape == (360, 640, 3)


def test_a_leafs_colour_and_texture_are_independent():
    def measure(colour, texture):
        leaf = paint_leaf(colour, texture, np.random.default_rng(0))
        blade = cv2.erode((leaf[..., 0] > leaf[..., 2]).astype(np.uint8), None)
        red = leaf[MIDDLE][..., 0].astype(float)
        return cv2.mean(leaf, blade)[:3], np.abs(np.diff(red)).mean() / red.mean()

    orange, brown = (190, 130, 60), (130, 85, 50)
    smooth, rough, rough_brown = measure(orange, 0), measure(orange, 1), measure(brown, 1)
    np.testing.assert_allclose(
        [smooth[0], rough[0], rough_brown[0]], [orange, orange, brown], atol=2
    )
    assert rough[1] > 2 * smooth[1]
    assert rough_brown[1] == pytest.approx(rough[1], rel=0.05)


def test_the_belt_brings_samples_by_itself(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 0)
    scene = Scene("rice")
    scene.belt_interval_s = 2
    subjects = []
    for now_s in range(40):
        monkeypatch.setattr("time.monotonic", lambda now_s=now_s: now_s)
        subjects.append(scene.subject())
    assert len(set(subjects)) == 20
    assert {subject.label for subject in subjects} == {"High", "Medium", "Low"}


def test_an_unknown_class_is_refused_with_the_known_ones():
    with pytest.raises(Problem, match="High, Medium, Low"):
        Scene("rice").next_sample("Best")
