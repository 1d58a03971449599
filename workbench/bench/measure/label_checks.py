"""Tell labels that mean something else than they say, before injury is learned from them."""

import numpy as np

from workbench.features.objects.injury import Labels, Tissue, camera_lab, share_percent
from workbench.features.objects.surface import Surface

_LEAST_PIXELS = 20
_WHOLE_LEAF_PERCENT = 80
_CLEAR_DELTA_E = 5


def looks_swapped(surface: Surface, labels: Labels) -> bool:
    """Whether what is labelled as injured seems to be the leaf's sound web.

    Web browns as it dies. So a leaf may well be injured for the most part, but its sound rest is
    then not the browner of the two. A leaf that is dead throughout is waste, not merely injured.
    """
    lab, known = camera_lab(surface)[surface.core], labels[surface.core]
    sound, damaged = lab[known == Tissue.SOUND], lab[known > Tissue.SOUND]
    if len(damaged) < _LEAST_PIXELS:
        return False
    if len(sound) < _LEAST_PIXELS:
        is_injured = np.median(known[known > Tissue.SOUND]) == Tissue.INJURED
        return bool(is_injured and share_percent(surface, labels) > _WHOLE_LEAF_PERCENT)
    colours = np.array([np.median(each, axis=0) for each in (sound, damaged)])
    sound_away, damaged_away = np.linalg.norm(colours - np.median(lab, axis=0), axis=1)
    sound_hue, damaged_hue = np.arctan2(colours[:, 2], colours[:, 1])
    return bool(sound_away > damaged_away + _CLEAR_DELTA_E and sound_hue < damaged_hue)
