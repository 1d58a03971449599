"""A leaf and its surroundings from straight above, at a fixed size, with its butt to the left."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from instruments.readings import Floats, Pixels
from workbench.features.objects.calibration import PlaneMapping, project
from workbench.features.objects.midrib import Midrib
from workbench.features.objects.outline import LOG_LEVELS
from workbench.features.objects.rasters import Field, Mask, reduced

LENGTH_PX = 480
_PAD_PX = 30


@dataclass(frozen=True, eq=False)
class TopView:
    """The leaf is `LENGTH_PX` long, so a distance in pixels is a share of its length."""

    rgb: Pixels
    solid: Mask
    """All within the outline."""
    web: Mask
    """The same without the holes."""
    axis: Floats
    """(n, 2), the line halfway between the margins."""

    @cached_property
    def logs(self) -> Field:
        """The logarithms of `rgb`, in which a step is the same under any light."""
        return np.asarray(cv2.LUT(self.rgb, LOG_LEVELS), np.float32)


def top_view(
    pixels: Pixels, plane: PlaneMapping, edges_px: tuple[Floats, ...], midrib: Midrib
) -> TopView:
    """`edges_px` are the outline and then the holes, and `midrib` lies on the `plane`."""
    forward = midrib.points[-1] - midrib.points[0]
    x, y = forward / np.linalg.norm(forward) * LENGTH_PX / midrib.length
    from_plane = np.array([[x, y, 0], [-y, x, 0], [0, 0, 1]])
    outline = project(from_plane @ plane.homography, edges_px[0])
    from_plane[:2, 2] = _PAD_PX - outline.min(axis=0)
    width, height = np.ptp(outline, axis=0).astype(int) + 2 * _PAD_PX
    from_photo = from_plane @ plane.homography

    length_px = np.linalg.norm(np.diff(plane.to_px(midrib.points), axis=0), axis=1).sum()
    small = reduced(pixels, max(pixels.shape) * 1.5 * LENGTH_PX / length_px)
    step_y, step_x = np.divide(pixels.shape[:2], small.shape[:2])
    to_photo = np.array([[step_x, 0, (step_x - 1) / 2], [0, step_y, (step_y - 1) / 2], [0, 0, 1]])
    rgb = cv2.warpPerspective(
        small, from_photo @ to_photo, (width, height), borderMode=cv2.BORDER_REPLICATE
    )
    edges = [np.rint(project(from_photo, edge)).astype(np.int32) for edge in edges_px]
    solid, web = np.zeros((2, height, width), np.uint8)
    cv2.fillPoly(solid, edges[:1], 1)
    cv2.fillPoly(web, edges, 1)
    return TopView(np.asarray(rgb, np.uint8), solid, web, project(from_plane, midrib.points))
