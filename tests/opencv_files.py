"""Pictures as OpenCV reads them. Its own `imread` cannot open a non-ASCII path on Windows."""

import cv2
import numpy as np


def imread(path, flags=cv2.IMREAD_COLOR):
    return cv2.imdecode(np.fromfile(path, np.uint8), flags)
