import numpy as np


def blobs(sizes=(30, 20, 12), columns=5, apart=1.5, seed=0):
    """Overlapping Gaussian classes of the given sizes, named a, b, c..."""
    generator = np.random.default_rng(seed)
    codes = np.repeat(np.arange(len(sizes)), sizes)
    centres = apart * generator.normal(size=(len(sizes), columns)) / np.sqrt(2)
    X = centres[codes] + generator.normal(size=(len(codes), columns))
    return X, np.array(list("abcdefghijkl"))[codes]
