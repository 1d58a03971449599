"""Brush strokes as an analyst would make them, drawn at random inside a full mask's areas."""

import cv2
import numpy as np


def brushed(labels, rng, strokes=8, length_px=60, radius_px=4):
    """Keep a few short strokes of each label, clear of its edges, and leave the rest unlabelled."""
    painted = np.zeros_like(labels)
    for label in range(1, labels.max() + 1):
        room = cv2.erode((labels == label).astype(np.uint8), np.ones((3, 3), np.uint8))
        places, brush = np.argwhere(room)[:, ::-1], np.zeros_like(labels)
        for start in rng.choice(places, strokes) if len(places) else ():
            angle = rng.uniform(0, 2 * np.pi)
            end = start + length_px * np.array([np.cos(angle), np.sin(angle)])
            cv2.line(brush, start.tolist(), end.astype(int).tolist(), 1, 2 * radius_px)
        painted[(brush & room) > 0] = label
    return painted
