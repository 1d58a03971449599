"""The transformers library's features for generated photos, to check ours against.

Run this file with torch, transformers and Pillow installed to write `reference.npy` again.
"""

from pathlib import Path

import numpy as np

VECTORS = Path(__file__).with_suffix(".npy")


def generated_photos():
    """Give four (224, 224, 3) photos by whole-number arithmetic, the same on every machine."""
    y, x = np.mgrid[:224, :224]
    ramps = [x, y, 255 - (x + y) // 2]
    tiles = [(x // 20 + y // 33) % 2 * 200, x // 9 % 3 * 90, y // 50 * 60]
    rings = [((x - 70) ** 2 + (y - 140) ** 2) // step % 256 for step in (11, 23, 47)]
    speckle = [(x * x * 31 + y * y * y * 17 + x * y * step) % 251 for step in (3, 5, 7)]
    return [np.dstack(planes).astype(np.uint8) for planes in (ramps, tiles, rings, speckle)]


def transformers_embedder():
    """Give a function from a photo to its class token and mean patch token, joined."""
    import torch
    from transformers import AutoModel, BitImageProcessorPil

    name = "facebook/dinov2-small"
    prepare = BitImageProcessorPil.from_pretrained(name, do_resize=False, do_center_crop=False)
    model = AutoModel.from_pretrained(name).eval()

    @torch.inference_mode()
    def embed(rgb):
        (tokens,) = model(**prepare(rgb, return_tensors="pt")).last_hidden_state
        return torch.cat([tokens[0], tokens[1:].mean(dim=0)]).numpy()

    return embed


if __name__ == "__main__":
    np.save(VECTORS, np.array(list(map(transformers_embedder(), generated_photos()))))
